<?php
/**
 * The orders and revenue that agents brought.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use WC_Order;

/**
 * Builds `Sales` of shared/orders.ts from the orders themselves, under either order storage.
 */
final class Sales {
	private const PAGE = 200;

	/**
	 * The figures for each of the last days, today included.
	 *
	 * @param int $days How many.
	 * @return array<string, mixed>
	 */
	public static function by_day( int $days ): array {
		$first  = current_datetime()->setTime( 0, 0 )->modify( '-' . ( $days - 1 ) . ' days' );
		$counts = array();
		$sums   = array();
		foreach ( self::orders_since( $first->getTimestamp() ) as $order ) {
			$created = $order->get_date_created();
			$key     = wp_date( 'Y-m-d', $created ? $created->getTimestamp() : null ) . ' ' . $order->get_meta( Attribution::VIA );

			$counts[ $key ] = ( $counts[ $key ] ?? 0 ) + 1;
			if ( $order->get_date_paid() && $order->get_currency() === get_woocommerce_currency() ) {
				$sums[ $key ] = ( $sums[ $key ] ?? 0 ) + (float) $order->get_remaining_refund_amount();
			}
		}

		$figures = static fn( string $key ): array => array(
			'orders'  => $counts[ $key ] ?? 0,
			'revenue' => Quote::decimal( $sums[ $key ] ?? 0 ),
		);
		$rows    = array();
		for ( $n = 0; $n < $days; $n++ ) {
			$day    = $first->modify( "+$n days" )->format( 'Y-m-d' );
			$rows[] = array(
				'day'     => $day,
				'link'    => $figures( "$day link" ),
				'mandate' => $figures( "$day mandate" ),
			);
		}
		return array(
			'currency' => get_woocommerce_currency(),
			'days'     => $rows,
		);
	}

	/**
	 * Agents' orders that still stand, a page at a time.
	 *
	 * @param int $time Unix seconds.
	 * @return \Generator<WC_Order>
	 */
	private static function orders_since( int $time ): \Generator {
		$query = array(
			'type'         => 'shop_order',
			'status'       => array_diff( array_keys( wc_get_order_statuses() ), array( 'wc-cancelled', 'wc-failed', 'wc-checkout-draft' ) ),
			'date_created' => ">=$time",
			'meta_key'     => Attribution::VIA, // phpcs:ignore WordPress.DB.SlowDBQuery -- The key is indexed, and few orders have it.
			'meta_compare' => 'EXISTS',
			'orderby'      => 'ID',
			'order'        => 'ASC',
			'limit'        => self::PAGE,
			'page'         => 1,
		);
		do {
			$orders = (array) wc_get_orders( $query );
			yield from $orders;
			++$query['page'];
			$is_full = count( $orders ) === self::PAGE;
		} while ( $is_full );
	}
}
