<?php
/**
 * A variable product's options and variations.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use WC_Product;
use WC_Product_Attribute;
use WC_Product_Variation;

/**
 * Variations store slugs, and shoppers choose labels. This reads them as labels.
 */
final class Variations {
	/**
	 * The `options` and `variations` of a listing.
	 *
	 * @param WC_Product $product A variable product.
	 * @param int[]      $ids     Which of its variations to read.
	 * @param bool       $live    Whether to take off the stock that unpaid orders hold.
	 * @return array{options: array<mixed>, variations: array<mixed>}
	 */
	public static function read( WC_Product $product, array $ids, bool $live ): array {
		$labels  = array();
		$options = array();
		foreach ( $product->get_attributes() as $key => $attribute ) {
			if ( $attribute instanceof WC_Product_Attribute && $attribute->get_variation() ) {
				$labels[ $key ] = self::labels( $product, $attribute );
				$options[]      = self::describe( $product, $attribute, $labels[ $key ] );
			}
		}

		_prime_post_caches( $ids );
		$variations = array();
		foreach ( array_map( 'wc_get_product', $ids ) as $variation ) {
			$choices = $variation instanceof WC_Product_Variation && $variation->variation_is_visible() ? self::choices( $variation, $labels ) : null;
			if ( $variation && null !== $choices ) {
				$variations[] = Offers::read( $variation, $live ) + array(
					'choices' => $choices,
					'offered' => ! Listings::is_hidden_as_sold_out( $variation ),
				);
			}
		}
		return compact( 'options', 'variations' );
	}

	/**
	 * The ids of a product's enabled variations, in the shop's order. WooCommerce's own list is a
	 * cache that an edit made straight in the database leaves stale.
	 *
	 * @param WC_Product $product A variable product.
	 * @return int[]
	 */
	public static function ids( WC_Product $product ): array {
		global $wpdb;
		return Database::ids(
			$wpdb->prepare(
				"SELECT ID FROM {$wpdb->posts} WHERE post_parent = %d AND post_type = 'product_variation' AND post_status = 'publish' ORDER BY menu_order, ID",
				$product->get_id()
			)
		);
	}

	/**
	 * An attribute's labels, by the value that a variation stores for each.
	 *
	 * @param WC_Product           $product   Whose attribute it is.
	 * @param WC_Product_Attribute $attribute The attribute.
	 * @return array<int|string, string>
	 */
	public static function labels( WC_Product $product, WC_Product_Attribute $attribute ): array {
		if ( ! $attribute->is_taxonomy() ) {
			$values = array_map( 'strval', $attribute->get_options() );
			return (array) array_combine( $values, $values );
		}
		// The shop's own order costs a query, and matters only for what a shopper picks from.
		$terms = $attribute->get_variation()
			? wc_get_product_terms( $product->get_id(), $attribute->get_name(), array( 'fields' => 'all' ) )
			: get_the_terms( $product->get_id(), $attribute->get_name() );
		return is_array( $terms ) ? array_column( $terms, 'name', 'slug' ) : array();
	}

	/**
	 * An attribute in the shape of `Attribute` in shared/product.ts.
	 *
	 * @param WC_Product                $product   Whose attribute it is.
	 * @param WC_Product_Attribute      $attribute The attribute.
	 * @param array<int|string, string> $labels    What `labels` gave for it.
	 * @return array{name: string, values: string[]}
	 */
	public static function describe( WC_Product $product, WC_Product_Attribute $attribute, array $labels ): array {
		return array(
			'name'   => (string) wc_attribute_label( $attribute->get_name(), $product ),
			'values' => array_values( $labels ),
		);
	}

	/**
	 * A variation's label for each option, null for "Any". There are none if it has a value that
	 * the product no longer offers, since no shopper can then choose it.
	 *
	 * @param WC_Product_Variation                         $variation The variation.
	 * @param array<int|string, array<int|string, string>> $labels    Each option's labels.
	 * @return array<string|null>|null
	 */
	private static function choices( WC_Product_Variation $variation, array $labels ): ?array {
		$stored  = $variation->get_attributes();
		$choices = array();
		foreach ( $labels as $key => $option ) {
			$value = (string) ( $stored[ $key ] ?? '' );
			if ( '' !== $value && ! isset( $option[ $value ] ) ) {
				return null;
			}
			$choices[] = $option[ $value ] ?? null;
		}
		return $choices;
	}
}
