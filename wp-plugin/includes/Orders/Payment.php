<?php
/**
 * What was paid for an order.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use WC_Order;

/**
 * WooCommerce keeps when an order was paid but not how much, and its total can be edited afterwards.
 * The amount cannot be found out again, so it stays on the order even after an uninstall.
 */
final class Payment {
	private const TOTAL = '_lintel_paid_total';

	/**
	 * Keeps an order's total, in the save that first gives it a payment date.
	 *
	 * @param mixed $order What is about to be saved.
	 */
	public static function remember( $order ): void {
		if ( $order instanceof WC_Order && isset( $order->get_changes()['date_paid'] ) && ! $order->get_base_data()['date_paid'] ) {
			$order->update_meta_data( self::TOTAL, (string) $order->get_total( 'edit' ) );
		}
	}

	/**
	 * Whether an order is paid and asks for no more. "Processing" is not enough: cash on delivery is
	 * processed unpaid.
	 *
	 * @param WC_Order $order The order.
	 */
	public static function is_settled( WC_Order $order ): bool {
		return $order->get_date_paid() && ! $order->needs_payment();
	}

	/**
	 * How much of today's total was paid, in major units.
	 *
	 * @param WC_Order $order The order.
	 */
	public static function received( WC_Order $order ): float {
		$total = (float) $order->get_total();
		if ( $order->get_date_paid() && $order->meta_exists( self::TOTAL ) ) {
			return min( $total, (float) $order->get_meta( self::TOTAL ) );
		}
		return self::is_settled( $order ) ? $total : 0.0;
	}
}
