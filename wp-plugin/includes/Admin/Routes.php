<?php
/**
 * The admin screen's REST routes.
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
 * Each answers with the state that follows it, or with an error fit to show.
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
		self::add( 'GET', 'state', static fn(): array => State::read( Profile::as_loaded() ) );
		self::add( 'POST', 'connect', array( self::class, 'connect' ), array( 'invite' => $invite ) );
		self::add( 'POST', 'disconnect', array( self::class, 'disconnect' ) );
		self::add( 'POST', 'settings', array( self::class, 'save_settings' ), Settings::SCHEMA );
		self::add( 'POST', 'resync', array( self::class, 'resync' ) );
	}

	/**
	 * Registers one route, for those who may manage the shop.
	 *
	 * @param string               $method   The HTTP method.
	 * @param string               $name     The last part of its path.
	 * @param callable             $callback Its handler.
	 * @param array<string, mixed> $args     The schema of each parameter.
	 */
	public static function add( string $method, string $name, callable $callback, array $args = array() ): void {
		$route = array(
			'methods'             => $method,
			'callback'            => $callback,
			'args'                => $args,
			'permission_callback' => static fn(): bool => current_user_can( Page::capability() ),
		);
		register_rest_route( 'lintel/v1', "/admin/$name", $route );
	}

	/**
	 * An error as the REST API is to send it.
	 *
	 * @param WP_Error $error From the plugin or the edge.
	 */
	public static function failure( WP_Error $error ): WP_Error {
		$status = 'edge_unreachable' === $error->get_error_code() ? 502 : 400;
		return new WP_Error( $error->get_error_code(), State::explain( $error ), array( 'status' => $status ) );
	}

	/**
	 * Connects with a pasted invite link.
	 *
	 * @param WP_REST_Request $request Holds the link.
	 * @return array<string, mixed>|WP_Error
	 */
	public static function connect( WP_REST_Request $request ) {
		$error = Pairing::connect( (string) $request['invite'] );
		return $error ? self::failure( $error ) : State::read( Profile::as_loaded() );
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
		return is_wp_error( $result ) ? self::failure( $result ) : State::read( Profile::as_loaded() );
	}
}
