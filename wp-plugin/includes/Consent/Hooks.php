<?php
/**
 * Ties consents to WordPress.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Consent;

/**
 * None of these hooks does anything without WooCommerce.
 */
final class Hooks {
	/**
	 * Registers them.
	 */
	public static function register(): void {
		add_action(
			'woocommerce_init',
			static function (): void {
				// phpcs:disable WordPress.Security.NonceVerification -- Each handler checks its own.
				if ( isset( $_GET['lintel_consent'] ) ) {
					add_action( 'wp_loaded', array( Page::class, 'serve' ) );
				}
				if ( isset( $_POST['lintel_withdraw'] ) ) {
					add_action( 'wp_loaded', array( Account::class, 'withdraw' ), 20 );
				}
				// phpcs:enable
			}
		);
		add_action( 'woocommerce_account_dashboard', array( Account::class, 'show' ) );
		add_action( 'deleted_user', array( Consents::class, 'remove_all' ) );
	}
}
