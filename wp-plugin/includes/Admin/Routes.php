<?php
/**
 * The admin screen's routes for the connection and the settings.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Connection;
use Lintel\Edge\Client;
use Lintel\Edge\Pairing;
use Lintel\Profile;
use Lintel\Settings;
use WP_Error;
use WP_REST_Request;

/**
 * Each answers with the state that follows it.
 */
final class Routes {
	/**
	 * Registers them.
	 */
	public static function register(): void {
		$invite = array(
			'type'      => 'string',
			'required'  => true,
			'maxLength' => 2000,
		);
		Rest::add( 'GET', 'state', static fn(): array => State::read( Profile::as_loaded() ) );
		Rest::add( 'POST', 'connect', array( self::class, 'connect' ), array( 'invite' => $invite ) );
		Rest::add( 'POST', 'disconnect', array( self::class, 'disconnect' ) );
		Rest::add( 'POST', 'settings', array( self::class, 'save_settings' ), Settings::SCHEMA );
		Rest::add( 'POST', 'resync', array( self::class, 'resync' ) );
	}

	/**
	 * Connects with a pasted invite link.
	 *
	 * @param WP_REST_Request $request Holds the link.
	 * @return array<string, mixed>|WP_Error
	 */
	public static function connect( WP_REST_Request $request ) {
		return Pairing::connect( (string) $request['invite'] ) ?? State::read( Profile::as_loaded() );
	}

	/**
	 * Disconnects.
	 *
	 * @return array<string, mixed>
	 */
	public static function disconnect(): array {
		Pairing::disconnect();
		return State::read( Profile::as_loaded() );
	}

	/**
	 * Saves settings. Reading the state hands them to the edge.
	 *
	 * @param WP_REST_Request $request Holds any of the settings.
	 * @return array<string, mixed>
	 */
	public static function save_settings( WP_REST_Request $request ): array {
		Settings::update( wp_array_slice_assoc( $request->get_params(), array_keys( Settings::SCHEMA ) ) );
		return State::read( Profile::as_saved() );
	}

	/**
	 * Has the edge read the whole catalog again.
	 *
	 * @return array<string, mixed>|WP_Error
	 */
	public static function resync() {
		$connection = Connection::current();
		$result     = $connection ? Client::call( $connection, 'resync' ) : null;
		return is_wp_error( $result ) ? $result : State::read( Profile::as_loaded() );
	}
}
