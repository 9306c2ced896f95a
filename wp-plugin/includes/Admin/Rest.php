<?php
/**
 * What all the admin screen's routes have in common.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Connection;
use Lintel\Connector\Refusal;
use WP_Error;
use WP_REST_Request;

/**
 * A handler may give a WP_Error or throw a Refusal. Either reaches the screen as an error fit to show.
 */
final class Rest {
	/**
	 * Registers one route, for those who may manage the shop.
	 *
	 * @param string               $method  The HTTP method.
	 * @param string               $name    The last part of its path.
	 * @param callable             $handler Takes the request.
	 * @param array<string, mixed> $args    The schema of each parameter.
	 */
	public static function add( string $method, string $name, callable $handler, array $args = array() ): void {
		$route = array(
			'methods'             => $method,
			'callback'            => static fn( WP_REST_Request $request ) => self::answer( $handler, $request ),
			'args'                => $args,
			'validate_callback'   => array( self::class, 'require_object' ),
			'permission_callback' => static fn(): bool => current_user_can( Page::capability() ),
		);
		register_rest_route( 'lintel/v1', "/admin/$name", $route );
	}

	/**
	 * This site's connection. A copy of a site has none, and so decides nothing.
	 *
	 * @throws Refusal If there is none.
	 */
	public static function connection(): Connection {
		$connection = Connection::current();
		if ( ! $connection ) {
			throw new Refusal( 'not_connected', __( 'This site is not connected to an edge.', 'lintel' ) );
		}
		return $connection;
	}

	/**
	 * Refuses a JSON body that is a bare string or number, in which WordPress would look for parameters.
	 *
	 * @param WP_REST_Request $request Any of ours.
	 */
	public static function require_object( WP_REST_Request $request ): bool {
		return is_array( $request->get_json_params() ?? array() );
	}

	/**
	 * Runs a handler.
	 *
	 * @param callable        $handler Takes the request.
	 * @param WP_REST_Request $request The request.
	 * @return mixed
	 */
	private static function answer( callable $handler, WP_REST_Request $request ) {
		try {
			$result = $handler( $request );
		} catch ( Refusal $refusal ) {
			$result = new WP_Error( $refusal->reason, wp_specialchars_decode( $refusal->getMessage(), ENT_QUOTES ) );
		}
		if ( ! is_wp_error( $result ) ) {
			return $result;
		}
		$status = 'edge_unreachable' === $result->get_error_code() ? 502 : 400;
		return new WP_Error( $result->get_error_code(), State::explain( $result ), array( 'status' => $status ) );
	}
}
