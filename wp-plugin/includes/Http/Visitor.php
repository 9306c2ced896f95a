<?php
/**
 * Whoever is waiting for this request.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Http;

/**
 * Work at the end of a request must not keep a shopper waiting.
 */
final class Visitor {
	/**
	 * Ends the response while PHP carries on, and says whether this server can.
	 */
	public static function release(): bool {
		foreach ( array( 'fastcgi_finish_request', 'litespeed_finish_request' ) as $finish ) {
			if ( function_exists( $finish ) ) {
				$finish();
				return true;
			}
		}
		return false;
	}

	/**
	 * Whether this is anyone but the shop's staff or a background job.
	 */
	public static function is_shopper(): bool {
		return ! wp_doing_cron() && 'cli' !== PHP_SAPI && ! current_user_can( 'edit_products' ) && ! current_user_can( 'manage_options' );
	}
}
