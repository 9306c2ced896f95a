<?php
/**
 * What the admin screen shows.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Agents\DocumentStore;
use Lintel\Connection;
use Lintel\Edge\Client;
use Lintel\Health\Advice;
use Lintel\Plugin;
use Lintel\Settings;
use WP_Error;

/**
 * Builds `AdminState` of shared/admin.ts.
 */
final class State {
	/**
	 * Gives the edge a profile, and reads the site's status there.
	 *
	 * @param array<string, mixed> $profile A snapshot from `Profile`.
	 * @return array<string, mixed>
	 */
	public static function read( array $profile ): array {
		$local = array(
			'woocommerce' => Plugin::has_woocommerce(),
			'settings'    => Settings::for_json(),
		);
		return $local + self::connection( $profile );
	}

	/**
	 * An error's message for the owner.
	 *
	 * @param WP_Error $error From the plugin or the edge.
	 */
	public static function explain( WP_Error $error ): string {
		if ( 'edge_unreachable' !== $error->get_error_code() ) {
			return $error->get_error_message();
		}
		if ( Client::was_blocked( $error ) ) {
			return Advice::in_brief( 'outgoing_blocked' );
		}
		/* translators: %s: the technical cause */
		return sprintf( __( 'This site could not reach the edge (%s).', 'lintel' ), $error->get_error_message() );
	}

	/**
	 * The part of the state that depends on the connection.
	 *
	 * @param array<string, mixed> $profile A snapshot from `Profile`.
	 * @return array<string, mixed>
	 */
	private static function connection( array $profile ): array {
		$stored = Connection::stored();
		if ( ! $stored ) {
			return array( 'connection' => 'none' );
		}
		if ( ! Connection::current() ) {
			return array(
				'connection'    => 'copy',
				'connected_url' => $stored->home,
			);
		}
		$status = Client::call( $stored, 'status', array( 'profile' => $profile ) );
		if ( is_wp_error( $status ) ? 'bad_signature' === $status->get_error_code() : $status['verified'] ) {
			DocumentStore::refresh( $stored );
		}
		if ( is_wp_error( $status ) ) {
			return array(
				'connection' => 'unreachable',
				'edge_url'   => $stored->edge,
				'problem'    => array(
					'code'    => $status->get_error_code(),
					'message' => self::explain( $status ),
				),
			);
		}
		$status['catalog'] = (object) $status['catalog'];
		return array(
			'connection' => 'connected',
			'edge_url'   => $stored->edge,
			'status'     => $status,
		);
	}
}
