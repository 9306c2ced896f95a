<?php
/**
 * Prices and stock, as a shopper meets them.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Plain;
use WC_Product;

/**
 * Reads the fields that simple products and variations share.
 */
final class Offers {
	/** What WooCommerce's cart takes of a product that sets no limit. */
	private const CART_LIMIT = 9999;

	/** The edge takes twelve digits, for a price as for a quantity. */
	private const MAX_NUMBER = 1e12;

	/**
	 * How to read the shop's prices, in the shape of `Pricing` in shared/connector.ts.
	 *
	 * @return array<string, mixed>
	 */
	public static function pricing(): array {
		$format = Plain::text( sprintf( get_woocommerce_price_format(), get_woocommerce_currency_symbol(), '{}' ) );
		$around = explode( '{}', str_replace( "\u{a0}", ' ', $format ) );
		return array(
			'currency'     => array(
				'code'               => strtoupper( get_woocommerce_currency() ),
				'decimals'           => wc_get_price_decimals(),
				'decimal_separator'  => html_entity_decode( wc_get_price_decimal_separator(), ENT_QUOTES, 'UTF-8' ),
				'thousand_separator' => html_entity_decode( wc_get_price_thousand_separator(), ENT_QUOTES, 'UTF-8' ),
				'prefix'             => $around[0],
				'suffix'             => $around[1] ?? '',
			),
			'includes_tax' => ! wc_tax_enabled() || 'incl' === get_option( 'woocommerce_tax_display_shop' ),
		);
	}

	/**
	 * A product's or a variation's identity, price and stock.
	 *
	 * @param WC_Product $product Either.
	 * @param bool       $live    Whether to take off the stock that unpaid orders hold.
	 * @return array<string, mixed>
	 */
	public static function read( WC_Product $product, bool $live ): array {
		$offer = array(
			'id'          => (string) $product->get_id(),
			// Outside the edit context, a variation without a SKU gives its parent's.
			'sku'         => (string) $product->get_sku( 'edit' ),
			'gtin'        => (string) $product->get_global_unique_id( 'edit' ),
			'price'       => self::shown_price( $product, $product->get_price() ),
			'purchasable' => (bool) $product->is_purchasable(),
			'stock'       => self::stock( $product, $live ),
		);
		$was   = $product->get_regular_price();
		if ( $was !== $product->get_price() && '' !== $was && $product->is_on_sale() ) {
			$offer += array_filter( array( 'regular_price' => self::shown_price( $product, $was ) ) );
		}
		return $offer;
	}

	/**
	 * A stored price as the shop's pages show it: with or without tax, rounded as `wc_price` does.
	 *
	 * @param WC_Product $product Whose price it is.
	 * @param mixed      $stored  The price as entered. It is empty where there is none.
	 */
	public static function shown_price( WC_Product $product, $stored ): ?string {
		if ( ! is_numeric( $stored ) || self::hides_price( $product ) ) {
			return null;
		}
		$shown = (float) wc_get_price_to_display( $product, array( 'price' => $stored ) );
		return abs( $shown ) < self::MAX_NUMBER ? number_format( $shown, wc_get_price_decimals(), '.', '' ) : null;
	}

	/**
	 * Stock in the shape of `Stock` in shared/product.ts.
	 *
	 * @param WC_Product $product A product or a variation.
	 * @param bool       $live    Whether to take off the stock that unpaid orders hold.
	 * @return array<string, mixed>
	 */
	private static function stock( WC_Product $product, bool $live ): array {
		$status = $product->is_on_backorder( 1 ) ? 'backorder' : 'in_stock';
		$stock  = array( 'status' => $product->is_in_stock() ? $status : 'out_of_stock' ) + self::limits( $product );
		if ( $product->managing_stock() ) {
			$shelf          = (float) $product->get_stock_quantity();
			$format         = get_option( 'woocommerce_stock_format' );
			$stock['count'] = array(
				'quantity'   => self::whole( $shelf - ( $live ? HeldStock::of( $product ) : 0 ) ),
				'pool'       => (string) $product->get_stock_managed_by_id(),
				'backorders' => (bool) $product->backorders_allowed(),
				'shown'      => 'low_amount' === $format ? $shelf <= wc_get_low_stock_amount( $product ) : 'no_amount' !== $format,
			);
		}
		return $stock;
	}

	/**
	 * The quantities that the cart takes, apart from stock.
	 *
	 * @param WC_Product $product A product or a variation.
	 * @return array<string, int>
	 */
	private static function limits( WC_Product $product ): array {
		$field = wc_get_quantity_input_args( array(), $product );
		$max   = (float) ( $field['max_value'] ? $field['max_value'] : self::CART_LIMIT );
		// A maximum that is only the stock must not give away an amount that the shop hides.
		$is_stock = ! $product->is_sold_individually() && $product->managing_stock() && ! $product->backorders_allowed() && $max >= $product->get_stock_quantity();
		$least    = array(
			'min_per_order' => self::whole( ceil( (float) $field['min_value'] ) ),
			'quantity_step' => self::whole( (float) $field['step'] ),
		);
		return array( 'max_per_order' => self::whole( $is_stock ? INF : $max ) ) + array_filter( $least, static fn( int $quantity ): bool => $quantity > 1 );
	}

	/**
	 * A quantity as a whole number that the edge takes.
	 *
	 * @param float $quantity Any number.
	 */
	private static function whole( float $quantity ): int {
		$limit = min( self::MAX_NUMBER, PHP_INT_MAX );
		return (int) floor( max( min( $quantity, $limit ), -$limit ) );
	}

	/**
	 * Whether an extension puts words such as "Log in to see prices" in place of the amount. Those
	 * that do also stop the sale, which is far cheaper to ask about.
	 *
	 * @param WC_Product $product A product or a variation.
	 */
	private static function hides_price( WC_Product $product ): bool {
		return ! $product->is_purchasable() && false === strpos( $product->get_price_html(), 'woocommerce-Price-amount' );
	}
}
