<?php
/**
 * Writes generated products straight to the tables, as saving each through WooCommerce is too
 * slow for a large catalog. No product hook runs.
 */

namespace Lintel\Tests\Seed;

/** Returns the products' ids, in order. */
function seed( array $products ): array {
	global $wpdb;
	$last_id = (int) $wpdb->get_var( "SELECT MAX(ID) FROM $wpdb->posts" );
	$ids     = array();

	foreach ( array_chunk( $products, 200 ) as $chunk ) {
		$rows = array();
		foreach ( $chunk as $product ) {
			$id    = ++$last_id;
			$ids[] = $id;
			add_product( $rows, $id, $product );
			foreach ( $product['variations'] as $position => $variation ) {
				add_variation( $rows, ++$last_id, $id, $product['name'], $position, $variation );
			}
		}
		foreach ( $rows as $table => $table_rows ) {
			insert( $table, $table_rows );
		}
	}

	wp_cache_flush();
	foreach ( array( 'product_cat', 'product_type', 'product_visibility' ) as $taxonomy ) {
		$terms = get_terms( array( 'taxonomy' => $taxonomy, 'hide_empty' => false, 'fields' => 'tt_ids' ) );
		wp_update_term_count_now( $terms, $taxonomy );
	}
	\WC_Cache_Helper::get_transient_version( 'product', true );
	return $ids;
}

function insert( string $table, array $rows ): void {
	global $wpdb;
	$columns = implode( ',', array_map( fn( $column ) => "`$column`", array_keys( $rows[0] ) ) );
	$literal = fn( $value ) => null === $value ? 'NULL' : "'" . esc_sql( (string) $value ) . "'";
	$values  = implode( ',', array_map( fn( $row ) => '(' . implode( ',', array_map( $literal, $row ) ) . ')', $rows ) );
	if ( false === $wpdb->query( "INSERT INTO $wpdb->prefix$table ($columns) VALUES $values" ) ) {
		throw new \RuntimeException( "Could not fill $table: $wpdb->last_error" );
	}
}

function term( string $taxonomy, string $name, int $parent = 0 ): array {
	static $terms = array();
	return $terms[ "$taxonomy/$parent/$name" ] ??= term_exists( $name, $taxonomy, $parent )
		?: wp_insert_term( $name, $taxonomy, array( 'parent' => $parent ) );
}

function add_product( array &$rows, int $id, array $product ): void {
	$sizes = array_column( $product['variations'], 'size' );
	add_post(
		$rows,
		array(
			'ID'           => $id,
			'post_type'    => 'product',
			'post_title'   => $product['name'],
			'post_content' => $product['description'],
			'post_excerpt' => $product['summary'],
		),
		$product
	);

	[ $department, $category ] = $product['category'];

	$terms = array(
		term( 'product_type', $sizes ? 'variable' : 'simple' ),
		term( 'product_cat', $category, term( 'product_cat', $department )['term_id'] ),
	);
	foreach ( $terms as $term ) {
		add_term( $rows, $id, $term );
	}
	if ( $sizes ) {
		$size = array(
			'name'         => 'Size',
			'value'        => implode( ' | ', $sizes ),
			'position'     => 0,
			'is_visible'   => 1,
			'is_variation' => 1,
			'is_taxonomy'  => 0,
		);
		add_meta( $rows, $id, '_product_attributes', serialize( array( 'size' => $size ) ) );
	}
}

function add_variation( array &$rows, int $id, int $parent_id, string $name, int $position, array $variation ): void {
	add_post(
		$rows,
		array(
			'ID'           => $id,
			'post_type'    => 'product_variation',
			'post_title'   => "$name - {$variation['size']}",
			'post_excerpt' => "Size: {$variation['size']}",
			'post_parent'  => $parent_id,
			'menu_order'   => $position,
		),
		$variation
	);
	add_meta( $rows, $id, 'attribute_size', $variation['size'] );
}

/** What products and variations share. A variable product takes price and stock from its variations. */
function add_post( array &$rows, array $post, array $offer ): void {
	$id       = $post['ID'];
	$now      = gmdate( 'Y-m-d H:i:s' );
	$variable = ! empty( $offer['variations'] );
	$prices   = array_column( $variable ? $offer['variations'] : array( $offer ), 'price' );
	$status   = $offer['stock'] > 0 ? 'instock' : 'outofstock';

	$rows['posts'][] = array_merge(
		array(
			'ID'                    => $id,
			'post_author'           => 1,
			'post_type'             => '',
			'post_status'           => 'publish',
			'post_name'             => strtolower( str_replace( array( ' - ', ' ' ), '-', "{$post['post_title']} $id" ) ),
			'post_title'            => '',
			'post_content'          => '',
			'post_excerpt'          => '',
			'post_parent'           => 0,
			'menu_order'            => 0,
			'post_date'             => $now,
			'post_date_gmt'         => $now,
			'post_modified'         => $now,
			'post_modified_gmt'     => $now,
			'to_ping'               => '',
			'pinged'                => '',
			'post_content_filtered' => '',
		),
		$post
	);

	$meta = array(
		'_sku'               => $offer['sku'],
		'_manage_stock'      => $variable ? 'no' : 'yes',
		'_stock_status'      => $status,
		'_backorders'        => 'no',
		'_tax_status'        => 'taxable',
		'_tax_class'         => 'product' === $post['post_type'] ? '' : 'parent',
		'_virtual'           => 'no',
		'_downloadable'      => 'no',
		'_sold_individually' => 'no',
		'_product_version'   => WC_VERSION,
		'_wc_average_rating' => 0,
		'_wc_review_count'   => 0,
		'total_sales'        => 0,
	) + ( $variable ? array() : array( '_regular_price' => $offer['price'], '_stock' => $offer['stock'] ) );
	foreach ( $meta as $key => $value ) {
		add_meta( $rows, $id, $key, $value );
	}
	foreach ( $prices as $price ) {
		add_meta( $rows, $id, '_price', $price );
	}
	if ( 'outofstock' === $status ) {
		add_term( $rows, $id, term( 'product_visibility', 'outofstock' ) );
	}

	$rows['wc_product_meta_lookup'][] = array(
		'product_id'     => $id,
		'sku'            => $offer['sku'],
		'min_price'      => min( $prices ),
		'max_price'      => max( $prices ),
		'stock_quantity' => $variable ? null : $offer['stock'],
		'stock_status'   => $status,
		'tax_class'      => $meta['_tax_class'],
	);
}

function add_meta( array &$rows, int $post_id, string $meta_key, $meta_value ): void {
	$rows['postmeta'][] = compact( 'post_id', 'meta_key', 'meta_value' );
}

function add_term( array &$rows, int $object_id, array $term ): void {
	$rows['term_relationships'][] = array( 'object_id' => $object_id, 'term_taxonomy_id' => $term['term_taxonomy_id'] );
}
