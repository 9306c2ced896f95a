<?php
/**
 * What only WordPress can see.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health;

use Lintel\Audit\Witness;
use Lintel\Plugin;
use Lintel\Profile;
use Lintel\Settings;

/**
 * None of these tests makes a request.
 */
final class Inside {
	/**
	 * The code of each test, by its id.
	 *
	 * @return array<string, string>
	 */
	public static function codes(): array {
		$codes = array(
			'shop'      => self::shop(),
			'audit_log' => 'rewritten' === Witness::report()['status'] ? 'audit_rewritten' : 'ok',
		);
		// A lock that keeps out only strangers does no harm, so this needs the owner to be present.
		return is_user_logged_in() ? $codes + array( 'rest' => self::admits_owner() ? 'ok' : 'admin_rest_locked' ) : $codes;
	}

	/**
	 * Whether there is an open shop for agents to use.
	 */
	private static function shop(): string {
		if ( ! Plugin::has_woocommerce() ) {
			return 'no_woocommerce';
		}
		if ( Profile::is_coming_soon() ) {
			return 'coming_soon';
		}
		return Settings::get()['paused'] ? 'paused' : 'ok';
	}

	/**
	 * Whether the REST API would let the present user reach the admin screen's routes.
	 */
	private static function admits_owner(): bool {
		if ( wp_is_serving_rest_request() ) {
			return true;
		}
		$server = rest_get_server();
		// On a page that has no REST nonce, WordPress's own check would log the user out.
		$removed = remove_filter( 'rest_authentication_errors', 'rest_cookie_check_errors', 100 );
		$refused = is_wp_error( $server->check_authentication() );
		if ( $removed ) {
			add_filter( 'rest_authentication_errors', 'rest_cookie_check_errors', 100 );
		}
		return ! $refused && isset( $server->get_routes()['/lintel/v1/admin/state'] );
	}
}
