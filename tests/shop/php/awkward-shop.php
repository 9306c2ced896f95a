<?php
/**
 * Builds the shop that tests/fixtures/awkward-shop/shop.json describes, through WooCommerce's objects.
 */

namespace Lintel\Tests\AwkwardShop;

const SALE_DATES = array(
	'sale_from_days' => '_sale_price_dates_from',
	'sale_to_days'   => '_sale_price_dates_to',
);

/** Returns the ids of all that it made, by key. */
function load( array $fixture ): array {
	add_checkout_rules( $fixture );
	array_map( __NAMESPACE__ . '\add_attribute', $fixture['attributes'] );

	$ids = array( 'products' => array(), 'variations' => array(), 'categories' => array() );
	foreach ( $fixture['categories'] as $category ) {
		$parent = isset( $category['parent'] ) ? $ids['categories'][ $category['parent'] ] : 0;
		$term   = wp_insert_term( $category['name'], 'product_cat', array( 'slug' => $category['slug'], 'parent' => $parent ) );

		$ids['categories'][ $category['slug'] ] = checked( $term )['term_id'];
	}
	foreach ( $fixture['products'] as $row ) {
		$id = add_product( $row, $ids );

		$ids['products'][ $row['key'] ] = $id;
		foreach ( $row['variations'] ?? array() as $variation ) {
			$ids['variations'][ $variation['key'] ] = add_variation( $variation, $id );
		}
		if ( 'variable' === $row['type'] ) {
			\WC_Product_Variable::sync( $id );
		}
	}
	return $ids;
}

function checked( $result ) {
	if ( is_wp_error( $result ) ) {
		throw new \RuntimeException( $result->get_error_message() );
	}
	return $result;
}

function days_from_now( int $days ): int {
	return time() + $days * DAY_IN_SECONDS;
}

function add_checkout_rules( array $fixture ): void {
	foreach ( $fixture['payment_gateways'] as $gateway ) {
		update_option( "woocommerce_{$gateway}_settings", array( 'enabled' => 'yes' ) );
	}
	foreach ( $fixture['tax_rates'] as $rate ) {
		\WC_Tax::_insert_tax_rate(
			array(
				'tax_rate_country'  => $rate['country'],
				'tax_rate_state'    => $rate['state'],
				'tax_rate'          => $rate['rate'],
				'tax_rate_name'     => $rate['name'],
				'tax_rate_priority' => 1,
				'tax_rate_shipping' => (int) $rate['shipping'],
				'tax_rate_class'    => $rate['tax_class'],
			)
		);
	}
	foreach ( $fixture['shipping_zones'] as $row ) {
		$zone = new \WC_Shipping_Zone();
		$zone->set_zone_name( $row['name'] );
		foreach ( $row['countries'] as $country ) {
			$zone->add_location( $country, 'country' );
		}
		$zone->save();
		foreach ( $row['methods'] as $settings ) {
			$method = \WC_Shipping_Zones::get_shipping_method( $zone->add_shipping_method( $settings['method_id'] ) );
			$method->init_instance_settings();
			update_option( $method->get_instance_option_key(), $settings + $method->instance_settings );
		}
	}
	foreach ( $fixture['coupons'] as $row ) {
		$coupon = new \WC_Coupon();
		checked( $coupon->set_props( $row ) );
		$coupon->save();
	}
}

/** WooCommerce would register the taxonomy only on the next request. */
function add_attribute( array $attribute ): void {
	checked( wc_create_attribute( $attribute ) );
	register_taxonomy( wc_attribute_taxonomy_name( $attribute['slug'] ), 'product' );
}

function product_attribute( array $row ): \WC_Product_Attribute {
	$attribute = new \WC_Product_Attribute();
	$attribute->set_name( $row['name'] );
	$attribute->set_options( $row['options'] );
	$attribute->set_visible( true );
	$attribute->set_variation( $row['variation'] );
	if ( $row['global'] ) {
		$taxonomy = wc_attribute_taxonomy_name( $row['name'] );
		$term_id  = fn( $name ) => (int) checked( wp_create_term( $name, $taxonomy ) )['term_id'];
		$attribute->set_id( wc_attribute_taxonomy_id_by_name( $taxonomy ) );
		$attribute->set_name( $taxonomy );
		$attribute->set_options( array_map( $term_id, $row['options'] ) );
	}
	return $attribute;
}

function product_download( array $row ): array {
	$uploads = wp_upload_dir();
	$path    = "{$uploads['basedir']}/{$row['file']}";
	wp_mkdir_p( dirname( $path ) );
	file_put_contents( $path, $row['name'] );
	return array( 'name' => $row['name'], 'file' => "{$uploads['baseurl']}/{$row['file']}" );
}

/** Fields that are not translated here have the names of WooCommerce's own properties. */
function add_product( array $row, array $ids ): int {
	$props = array(
		'category_ids' => array_map( fn( $slug ) => $ids['categories'][ $slug ], $row['categories'] ),
		'attributes'   => array_map( __NAMESPACE__ . '\product_attribute', $row['attributes'] ?? array() ),
		'downloads'    => array_map( __NAMESPACE__ . '\product_download', $row['downloads'] ?? array() ),
		'children'     => array_map( fn( $key ) => $ids['products'][ $key ], $row['grouped_products'] ?? array() ),
		'product_url'  => $row['external_url'] ?? null,
		'sku'          => $row['sku'] ?? (string) $ids['products'][ $row['sku_is_id_of'] ],
	) + $row;
	$id    = save( wc_get_product_object( $row['type'] ), $props );

	foreach ( $row['after_save'] ?? array() as $field => $days ) {
		update_post_meta( $id, SALE_DATES[ $field ], days_from_now( $days ) );
	}
	return $id;
}

function add_variation( array $row, int $parent_id ): int {
	$attributes = array();
	foreach ( $row['attributes'] as $name => $value ) {
		$taxonomy = wc_attribute_taxonomy_name( $name );
		if ( taxonomy_exists( $taxonomy ) ) {
			$name  = $taxonomy;
			$value = '' === $value ? '' : get_term_by( 'name', $value, $taxonomy )->slug;
		}
		$attributes[ sanitize_title( $name ) ] = $value;
	}
	return save( new \WC_Product_Variation(), compact( 'attributes', 'parent_id' ) + $row );
}

function save( \WC_Product $product, array $props ): int {
	foreach ( array( 'from', 'to' ) as $end ) {
		if ( isset( $props[ "sale_{$end}_days" ] ) ) {
			$props[ "date_on_sale_$end" ] = days_from_now( $props[ "sale_{$end}_days" ] );
		}
	}
	checked( $product->set_props( array_filter( $props, fn( $value ) => null !== $value ) ) );
	return $product->save();
}
