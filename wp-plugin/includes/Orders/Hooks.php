<?php
/**
 * Ties agents' orders to WooCommerce.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

/**
 * None of these hooks fires without WooCommerce.
 */
final class Hooks {
	/**
	 * Registers them.
	 */
	public static function register(): void {
		add_action(
			'woocommerce_init',
			static function (): void {
				add_action( 'wp', array( CheckoutLink::class, 'open' ) );
				// WooCommerce takes the pay form at priority 20.
				add_action( 'wp', array( StockHold::class, 'guard_pay_page' ) );
				add_filter( 'rest_request_before_callbacks', array( PayLink::class, 'keep_addresses' ), 10, 3 );
			}
		);
		add_action( 'woocommerce_checkout_validate_order_before_payment', array( StockHold::class, 'guard_store_api' ), 10, 2 );
		add_filter( 'woocommerce_cancel_unpaid_order', array( PayLink::class, 'may_cancel' ), 10, 2 );
		add_action( 'woocommerce_before_order_object_save', array( Payment::class, 'remember' ), PHP_INT_MAX );
		add_action( 'woocommerce_order_status_changed', array( Nudge::class, 'order_changed' ) );
		add_filter( 'woocommerce_customer_default_location_array', array( CheckoutLink::class, 'without_default_state' ) );
		// Both run before WooCommerce's own attribution, which leaves an earlier one alone.
		add_action( 'woocommerce_checkout_create_order', array( Attribution::class, 'at_checkout' ) );
		add_action( 'woocommerce_store_api_checkout_update_order_from_request', array( Attribution::class, 'at_checkout' ), 5 );
		add_action( 'woocommerce_cart_emptied', array( Attribution::class, 'forget' ) );
	}
}
