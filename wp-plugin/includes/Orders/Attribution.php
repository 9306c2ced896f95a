<?php
/**
 * Credits an order to the agent that brought it.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use WC_Order;

/**
 * It is all on the order itself, so it outlives the connection and the plugin.
 */
final class Attribution {
	/** How the order came: "link" or "mandate". */
	public const VIA = '_lintel_via';

	private const SESSION_KEY = 'lintel_agent';

	/**
	 * Notes the agent whose link this visitor opened.
	 *
	 * @param string $agent What it calls itself.
	 */
	public static function remember( string $agent ): void {
		WC()->session->set( self::SESSION_KEY, $agent );
	}

	/**
	 * Ends the credit with the basket that it was for.
	 */
	public static function forget(): void {
		if ( WC()->session ) {
			WC()->session->set( self::SESSION_KEY, null );
		}
	}

	/**
	 * Credits an order at checkout, if its basket came by a link.
	 *
	 * @param WC_Order $order The order being made.
	 */
	public static function at_checkout( WC_Order $order ): void {
		$agent = WC()->session ? WC()->session->get( self::SESSION_KEY ) : null;
		// A pay link for some other order can be opened in the same session.
		if ( is_string( $agent ) && $order->get_cart_hash() === WC()->cart->get_cart_hash() && ! $order->meta_exists( self::VIA ) ) {
			self::credit( $order, 'link', $agent );
		}
	}

	/**
	 * Sets the order's origin, as WooCommerce's order list and Analytics show it.
	 *
	 * @param WC_Order $order The order. The caller saves it.
	 * @param string   $via   "link" or "mandate".
	 * @param string   $agent The agent's name.
	 */
	public static function credit( WC_Order $order, string $via, string $agent ): void {
		$name = sanitize_text_field( $agent );
		$order->update_meta_data( self::VIA, $via );
		$order->update_meta_data( '_wc_order_attribution_source_type', 'utm' );
		$order->update_meta_data( '_wc_order_attribution_utm_source', '' === $name ? 'AI agent' : $name );
		$order->update_meta_data( '_wc_order_attribution_utm_medium', 'ai-agent' );
	}
}
