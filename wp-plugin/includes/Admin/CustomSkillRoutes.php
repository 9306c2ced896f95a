<?php
/**
 * The admin screen's routes for custom skills.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Connection;
use Lintel\Edge\Client;
use WP_Error;
use WP_REST_Request;

/**
 * The edge holds the skills and checks every request. The shapes are in shared/custom-skills.ts.
 */
final class CustomSkillRoutes {
	private const ACTIONS = array( 'create', 'update', 'delete', 'rotate', 'probe', 'test' );

	/**
	 * Registers them.
	 */
	public static function register(): void {
		Routes::add( 'GET', 'custom-skills', static fn() => self::pass( 'list', array() ) );
		foreach ( self::ACTIONS as $action ) {
			Routes::add( 'POST', "custom-skills/$action", static fn( WP_REST_Request $request ) => self::pass( $action, (array) $request->get_json_params() ) );
		}
	}

	/**
	 * Hands a request to the edge.
	 *
	 * @param string               $action What to do.
	 * @param array<string, mixed> $input  The request's body.
	 * @return array<string, mixed>|WP_Error
	 */
	private static function pass( string $action, array $input ) {
		$connection = Connection::current();
		if ( ! $connection ) {
			return new WP_Error( 'not_connected', __( 'Connect Lintel first.', 'lintel' ), array( 'status' => 409 ) );
		}
		$result = Client::call( $connection, "custom-skills/$action", $input );
		return is_wp_error( $result ) ? Routes::failure( $result ) : $result;
	}
}
