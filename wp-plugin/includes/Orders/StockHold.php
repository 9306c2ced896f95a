<?php
/**
 * Holds stock for an agent's unpaid order.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Automattic\WooCommerce\Checkout\Helpers\ReserveStock;
use Automattic\WooCommerce\Checkout\Helpers\ReserveStockException;
use Lintel\Catalog\Database;
use WC_Order;
use WP_Error;

/**
 * WooCommerce lets a pending order be paid after its hold has lapsed, even when its stock has gone
 * to someone else. So the hold is taken again before any payment. This needs no connection.
 */
final class StockHold {
	/** Minutes. A shop that holds no stock for its own checkout still holds it for these orders. */
	private const AT_LEAST = 15;

	/** Minutes. A hold with less left might lapse while the shopper pays. */
	private const RENEW_BELOW = 10;

	/**
	 * Holds an order's stock, atomically.
	 *
	 * @param WC_Order $order A draft or pending order.
	 * @throws ReserveStockException If there is too little.
	 */
	public static function take( WC_Order $order ): void {
		( new ReserveStock() )->reserve_stock_for_order( $order, max( self::AT_LEAST, (int) get_option( 'woocommerce_hold_stock_minutes' ) ) );
	}

	/**
	 * Makes sure that an order has its stock for long enough to be paid, and says whether it has.
	 *
	 * @param WC_Order $order An unpaid order.
	 */
	public static function renew( WC_Order $order ): bool {
		global $wpdb;
		if ( $order->get_order_stock_reduced() ) {
			return true;
		}
		if ( $order->has_status( 'failed' ) ) {
			// A failed order's hold does not count against other shoppers, so it is void.
			wc_release_stock_for_order( $order );
			$order->update_status( 'pending' );
		}
		$held = Database::ids( $wpdb->prepare( 'SELECT product_id FROM %i WHERE order_id = %d AND expires > NOW() + INTERVAL %d MINUTE', $wpdb->wc_reserved_stock, $order->get_id(), self::RENEW_BELOW ) );
		try {
			if ( ! $held ) {
				self::take( $order );
			}
			return true;
		} catch ( ReserveStockException $error ) {
			return false;
		}
	}

	/**
	 * Guards the pay page, both when it is shown and when its form is sent.
	 */
	public static function guard_pay_page(): void {
		$id    = absint( get_query_var( 'order-pay' ) );
		$order = $id ? wc_get_order( $id ) : null;
		// phpcs:ignore WordPress.Security -- Only compared.
		$key = $_GET['key'] ?? null;
		if ( $order instanceof WC_Order && is_string( $key ) && $order->key_is_valid( $key ) && self::would_oversell( $order ) ) {
			Notice::show( 409, self::sold_out() );
		}
	}

	/**
	 * Guards payment through the Store API, which blocks and express buttons use.
	 *
	 * @param WC_Order $order  The order to be paid.
	 * @param WP_Error $errors What stands in its way.
	 */
	public static function guard_store_api( WC_Order $order, WP_Error $errors ): void {
		if ( self::would_oversell( $order ) ) {
			$errors->add( 'lintel_sold_out', self::sold_out() );
		}
	}

	/**
	 * Whether this is an agent's unpaid order whose stock has gone.
	 *
	 * @param WC_Order $order Any order.
	 */
	private static function would_oversell( WC_Order $order ): bool {
		return $order->meta_exists( Checkout::MANDATE ) && $order->needs_payment() && ! self::renew( $order );
	}

	/**
	 * What the shopper is told.
	 */
	private static function sold_out(): string {
		return __( 'Sorry, an item in this order has sold out since it was placed, so it cannot be paid for.', 'lintel' );
	}
}
