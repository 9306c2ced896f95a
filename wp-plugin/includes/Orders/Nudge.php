<?php
/**
 * Tells the edge that an agent's order has changed.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Connection;
use Lintel\Connector\MemorySession;
use Lintel\Edge\Breaker;
use Lintel\Edge\Client;
use WC_Order;

/**
 * It only makes the guardrails current sooner: if it is lost, the edge asks within a minute.
 */
final class Nudge {
	/** Seconds. A shopper's payment may be waiting behind it. */
	private const TIMEOUT = 1;

	/**
	 * Nudges for a mandate's order, unless the edge itself asked for the change.
	 *
	 * @param int $id An order whose status has changed.
	 */
	public static function order_changed( $id ): void {
		$order = WC()->session instanceof MemorySession ? null : wc_get_order( $id );
		if ( $order instanceof WC_Order && $order->meta_exists( Checkout::MANDATE ) ) {
			self::send_later();
		}
	}

	/**
	 * Nudges once, at the end of the request.
	 */
	public static function send_later(): void {
		add_action( 'shutdown', array( self::class, 'send' ) );
	}

	/**
	 * Nudges.
	 */
	public static function send(): void {
		$connection = Connection::current();
		if ( $connection && Breaker::allows() ) {
			Client::call( $connection, 'orders/changed', array(), self::TIMEOUT );
		}
	}
}
