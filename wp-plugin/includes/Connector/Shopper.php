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
		add_filter( 'woocommerce_session_handler', static fn(): string => MemorySession::class, PHP_INT_MAX );
		add_filter( 'woocommerce_set_cookie_enabled', '__return_false', PHP_INT_MAX );
		add_filter( 'pre_option_woocommerce_default_customer_address', static fn(): string => 'base', PHP_INT_MAX );
		add_filter( 'woocommerce_geolocate_ip', static fn(): string => wc_get_base_location()['country'], PHP_INT_MAX );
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
