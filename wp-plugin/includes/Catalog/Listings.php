<?php
/**
 * Products as the edge receives them.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use WC_Product;
use WC_Product_Attribute;

/**
 * Reads products in the shape of `Listing` in shared/product.ts.
 */
final class Listings {
	private const NO_DETAILS = array(
		'categories'  => array(),
		'brands'      => array(),
		'tags'        => array(),
		'attributes'  => array(),
		'options'     => array(),
		'variations'  => array(),
		'upsells'     => array(),
		'cross_sells' => array(),
		'sales'       => 0,
		'created'     => 0,
	);

	/**
	 * Everything about a product, for the edge's copy, if agents may see it.
	 *
	 * @param int        $id         Its id.
	 * @param Visibility $visibility The owner's exclusions.
	 * @return array<string, mixed>|null
	 */
	public static function full( int $id, Visibility $visibility ): ?array {
		$product = $visibility->product( $id );
		if ( ! $product ) {
			return null;
		}
		$created = $product->get_date_created();
		$details = array(
			'url'         => (string) $product->get_permalink(),
			'image'       => $product->get_image_id() ? (string) wp_get_attachment_image_url( (int) $product->get_image_id(), 'large' ) : '',
			'summary'     => Text::read( $product, (string) $product->get_short_description() ),
			'description' => Text::read( $product, (string) $product->get_description() ),
			'categories'  => self::id_strings( $product->get_category_ids() ),
			'brands'      => self::term_names( $product, 'product_brand' ),
			'tags'        => self::term_names( $product, 'product_tag' ),
			'attributes'  => self::attributes( $product ),
			'upsells'     => self::id_strings( $product->get_upsell_ids() ),
			'cross_sells' => self::id_strings( $product->get_cross_sell_ids() ),
			'sales'       => (int) $product->get_total_sales(),
			'created'     => $created ? $created->getTimestamp() : 0,
		);
		return $details + self::essentials( $product, $visibility, null, false );
	}

	/**
	 * What decides whether a product can be bought at this moment, if agents may see it.
	 *
	 * @param int        $id            Its id.
	 * @param Visibility $visibility    The owner's exclusions.
	 * @param int[]|null $variation_ids Which variations to read, or null for all.
	 * @return array<string, mixed>|null
	 */
	public static function live( int $id, Visibility $visibility, ?array $variation_ids ): ?array {
		$product = $visibility->product( $id );
		return $product ? self::essentials( $product, $visibility, $variation_ids, true ) + self::NO_DETAILS : null;
	}

	/**
	 * Whether the shop leaves a product or a variation out of its lists for being sold out.
	 *
	 * @param WC_Product $product Either.
	 */
	public static function is_hidden_as_sold_out( WC_Product $product ): bool {
		return ! $product->is_in_stock() && 'yes' === get_option( 'woocommerce_hide_out_of_stock_items' );
	}

	/**
	 * The fields that every reading has.
	 *
	 * @param WC_Product $product       A product that agents may see.
	 * @param Visibility $visibility    The owner's exclusions.
	 * @param int[]|null $variation_ids Which variations to read, or null for all.
	 * @param bool       $live          Whether to take off the stock that unpaid orders hold.
	 * @return array<string, mixed>
	 */
	private static function essentials( WC_Product $product, Visibility $visibility, ?array $variation_ids, bool $live ): array {
		$listed  = ! self::is_hidden_as_sold_out( $product );
		$listing = array(
			'kind'       => self::kind( $product ),
			'name'       => (string) $product->get_name(),
			'in_search'  => $listed && 'catalog' !== $product->get_catalog_visibility(),
			'in_catalog' => $listed && 'search' !== $product->get_catalog_visibility(),
		);
		if ( 'variable' === $listing['kind'] ) {
			$ids      = array_filter( $variation_ids ?? Variations::ids( $product ), static fn( int $id ): bool => ! $visibility->excludes( $id ) );
			$listing += Variations::read( $product, $ids, $live );
		} elseif ( 'on_site' === $listing['kind'] ) {
			$listing += array( 'url' => (string) $product->get_permalink() ) + self::range_of_children( $product, $visibility );
		}
		return $listing + Offers::read( $product, $live ) + wp_array_slice_assoc( self::NO_DETAILS, array( 'options', 'variations' ) );
	}

	/**
	 * How a product is bought. Extensions that add fields to a simple product's form turn off its
	 * one-click add to cart.
	 *
	 * @param WC_Product $product The product.
	 */
	private static function kind( WC_Product $product ): string {
		$type       = $product->get_type();
		$plain      = 'variable' === $type || ( 'simple' === $type && $product->supports( 'ajax_add_to_cart' ) );
		$needs_page = ! $plain || (bool) get_post_meta( $product->get_id(), '_product_addons', true );

		/**
		 * Filters whether a product needs choices that only its own page can take. Agents are then
		 * sent to that page.
		 *
		 * @param bool       $needs_page True for any type but simple and variable, and for add-ons.
		 * @param WC_Product $product    The product.
		 */
		return apply_filters( 'lintel_product_needs_its_page', $needs_page, $product ) ? 'on_site' : $type;
	}

	/**
	 * The lowest and highest price that a grouped product's page shows, or the like.
	 *
	 * @param WC_Product $product    The product.
	 * @param Visibility $visibility The owner's exclusions.
	 * @return array{price?: string|null, price_max?: string}
	 */
	private static function range_of_children( WC_Product $product, Visibility $visibility ): array {
		if ( ! $product->has_child() ) {
			return array();
		}
		$prices = array();
		foreach ( array_filter( array_map( 'wc_get_product', $product->get_children() ) ) as $child ) {
			$price = 'publish' === $child->get_status() && ! $visibility->excludes_product( $child ) ? Offers::shown_price( $child, $child->get_price() ) : null;
			if ( null !== $price ) {
				$prices[] = $price;
			}
		}
		if ( ! $prices ) {
			return array( 'price' => null );
		}
		return array(
			'price'     => min( $prices ),
			'price_max' => max( $prices ),
		);
	}

	/**
	 * The facts on a product's page that are not choices.
	 *
	 * @param WC_Product $product The product.
	 * @return array<array{name: string, values: string[]}>
	 */
	private static function attributes( WC_Product $product ): array {
		$facts = array();
		foreach ( $product->get_attributes() as $attribute ) {
			if ( $attribute instanceof WC_Product_Attribute && $attribute->get_visible() && ! ( $attribute->get_variation() && $product->is_type( 'variable' ) ) ) {
				$facts[] = Variations::describe( $product, $attribute, Variations::labels( $product, $attribute ) );
			}
		}
		return $facts;
	}

	/**
	 * The names of a product's terms.
	 *
	 * @param WC_Product $product  The product.
	 * @param string     $taxonomy Which terms.
	 * @return string[]
	 */
	private static function term_names( WC_Product $product, string $taxonomy ): array {
		$terms = get_the_terms( $product->get_id(), $taxonomy );
		return is_array( $terms ) ? array_column( $terms, 'name' ) : array();
	}

	/**
	 * Ids as the edge takes them.
	 *
	 * @param array<int|string> $ids As WooCommerce gives them.
	 * @return string[]
	 */
	private static function id_strings( array $ids ): array {
		return array_map( 'strval', array_values( $ids ) );
	}
}
