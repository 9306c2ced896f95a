<?php
/**
 * An agent's order between being placed and being paid.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use WC_Order;
use WP_Error;
use WP_REST_Request;

/**
 * Keeps it to what the mandate and the guardrails allowed, and alive until the shopper has heard.
 */
final class PayLink {
	private const APPROVED = '_lintel_approved';

	/** What the total and the guardrails depend on, and where the goods go. */
	private const FIXED = array(
		'billing'  => array( 'country', 'state', 'postcode' ),
		'shipping' => array( 'country', 'state', 'postcode', 'city', 'address_1' ),
	);

	/**
	 * Refuses to move an order. The Store API's pay route, which express buttons use, saves whatever
	 * addresses it is given before it checks anything.
	 *
	 * @param mixed           $response What an earlier filter decided.
	 * @param mixed           $handler  Unused.
	 * @param WP_REST_Request $request  Any REST request.
	 * @return mixed
	 */
	public static function keep_addresses( $response, $handler, WP_REST_Request $request ) {
		$order = preg_match( '~^/wc/store(/v\d+)?/checkout/\d+~i', $request->get_route() ) ? wc_get_order( absint( $request['id'] ) ) : null;
		if ( ! $order instanceof WC_Order || ! $order->meta_exists( Checkout::MANDATE ) || ! is_string( $request['key'] ) || ! $order->key_is_valid( $request['key'] ) ) {
			return $response;
		}
		// This filter runs even where the route's own schema has refused the request.
		$fold = static fn( $text ): string => is_string( $text ) ? wc_strtolower( (string) preg_replace( '/\s+/', '', $text ) ) : '';
		foreach ( self::FIXED as $kind => $fields ) {
			$given = $request[ "{$kind}_address" ] ?? $request['billing_address'];
			foreach ( $fields as $field ) {
				$now = $order->get_address( $kind )[ $field ];
				if ( '' !== $now && $fold( $now ) !== $fold( $given[ $field ] ?? '' ) ) {
					return new WP_Error( 'lintel_address_fixed', __( 'This order was priced for the address that is on it, and cannot go to another.', 'lintel' ), array( 'status' => 409 ) );
				}
			}
		}
		return $response;
	}

	/**
	 * Sends the shopper the pay link of an order that was approved, perhaps days after they asked.
	 *
	 * @param int $id The order.
	 */
	public static function announce( int $id ): void {
		$order = wc_get_order( $id );
		if ( $order instanceof WC_Order && $order->needs_payment() ) {
			$order->update_meta_data( self::APPROVED, '1' );
			$order->save();
			WC()->mailer()->customer_invoice( $order );
		}
	}

	/**
	 * Gives an approved order its whole day, where WooCommerce would cancel it within the hour.
	 *
	 * @param bool     $cancel Whether WooCommerce would.
	 * @param WC_Order $order  An unpaid order.
	 */
	public static function may_cancel( $cancel, WC_Order $order ): bool {
		return $cancel && ! $order->meta_exists( self::APPROVED );
	}
}
