<?php
/**
 * The visitor that every operation runs as.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

use Lintel\Plugin;

/**
 * A logged-out shopper with an empty session at the shop's own address, whatever the request
 * carried. Prices, currency, language and what is visible all depend on it.
 */
final class Shopper {
	/** The only headers left for other plugins to see. */
	private const KEPT_HEADERS = array( 'HTTP_HOST', 'HTTP_X_FORWARDED_PROTO' );

	/**
	 * Lets WordPress finish loading for that shopper, then runs a task.
	 *
	 * @param callable():void $task What to do.
	 */
	public static function when_ready( callable $task ): void {
		if ( did_action( 'wp_loaded' ) ) {
			$task();
			return;
		}
		ob_start();
		self::forget_the_visitor();
		self::stay_at_the_base();
		add_action( 'init', array( LateBlocks::class, 'put_off' ), PHP_INT_MIN );
		add_action(
			'wp_loaded',
			static function () use ( $task ): void {
				wp_set_current_user( 0 );
				if ( Plugin::has_woocommerce() ) {
					wc_load_cart();
				}
				$task();
			},
			PHP_INT_MAX
		);
	}

	/**
	 * Runs a task that fills the cart. One request can run several, or be the owner's own, so the
	 * task gets a new shopper and leaves neither basket nor address behind.
	 *
	 * @template T
	 * @param callable():T $task What to do.
	 * @return T
	 */
	public static function with_empty_cart( callable $task ) {
		$user = get_current_user_id();
		wp_set_current_user( 0 );
		self::stay_at_the_base();
		self::start_afresh();
		try {
			return $task();
		} finally {
			self::start_afresh();
			wp_set_current_user( $user );
		}
	}

	/**
	 * Replaces the session and the customer, and empties the cart.
	 */
	private static function start_afresh(): void {
		WC()->session = new MemorySession();
		WC()->session->init();
		WC()->customer = new \WC_Customer( 0, true );
		wc_load_cart();
		// The first reading loads the cart from the session, over whatever is in it by then.
		WC()->cart->get_cart();
		WC()->cart->empty_cart( false );
		WC()->cart->cart_context = 'store-api';
	}

	/**
	 * Keeps WooCommerce from locating or remembering the visitor.
	 */
	private static function stay_at_the_base(): void {
		add_filter( 'woocommerce_session_handler', static fn(): string => MemorySession::class, PHP_INT_MAX );
		add_filter( 'woocommerce_set_cookie_enabled', '__return_false', PHP_INT_MAX );
		add_filter( 'pre_option_woocommerce_default_customer_address', static fn(): string => 'base', PHP_INT_MAX );
		add_filter( 'woocommerce_geolocate_ip', static fn(): string => wc_get_base_location()['country'], PHP_INT_MAX );
	}

	/**
	 * Removes every cookie, credential and hint of place or language from the request.
	 */
	private static function forget_the_visitor(): void {
		$_COOKIE  = array();
		$_GET     = array();
		$_POST    = array();
		$_REQUEST = array();
		foreach ( array_diff( array_keys( $_SERVER ), self::KEPT_HEADERS ) as $name ) {
			if ( preg_match( '/^(REDIRECT_)?(HTTP|PHP_AUTH|GEOIP|MM)_/', (string) $name ) ) {
				unset( $_SERVER[ $name ] );
			}
		}
		$_SERVER['HTTP_USER_AGENT'] = 'Lintel/' . Plugin::VERSION;
		$_SERVER['REMOTE_ADDR']     = '127.0.0.1';
		$_SERVER['QUERY_STRING']    = '';
		add_filter( 'determine_current_user', '__return_zero', PHP_INT_MAX );
	}
}
