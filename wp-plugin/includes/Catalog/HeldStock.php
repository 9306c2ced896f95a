<?php
/**
 * Stock that unpaid orders hold.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use WC_Product;

/**
 * WooCommerce asks the database once for each item. Few have a hold, so one query finds which do.
 */
final class HeldStock {
	/**
	 * The products with a hold, by id.
	 *
	 * @var array<int, int>
	 */
	private static array $held = array();

	/**
	 * Finds which products have a hold now.
	 */
	public static function look(): void {
		global $wpdb;
		self::$held = array_flip( Database::ids( "SELECT DISTINCT product_id FROM {$wpdb->wc_reserved_stock} WHERE expires > NOW()" ) );
	}

	/**
	 * How much of an item's stock is held, if it had a hold at the last look.
	 *
	 * @param WC_Product $product A product or a variation.
	 */
	public static function of( WC_Product $product ): float {
		return isset( self::$held[ $product->get_stock_managed_by_id() ] ) ? (float) wc_get_held_stock_quantity( $product ) : 0;
	}
}
