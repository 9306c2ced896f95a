<?php
/**
 * The admin screen's routes for the audit log and for discovery.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Agents\DiscoveryReport;
use Lintel\Audit\Witness;
use Lintel\Connection;
use Lintel\Edge\Client;
use WP_Error;
use WP_REST_Request;

/**
 * Their replies are defined in shared/audit.ts. The edge checks the values that it is passed.
 */
final class AuditRoutes {
	/**
	 * Registers them.
	 */
	public static function register(): void {
		$text    = array( 'type' => 'string' );
		$number  = array( 'type' => 'integer' );
		$filters = array_fill_keys( array( 'cursor', 'skill', 'outcome', 'caller', 'from', 'to' ), $text );
		self::relay( 'GET', 'audit', 'audit-page', $filters + array( 'limit' => $number ) );
		self::relay( 'GET', 'audit/summary', 'audit-summary', array( 'days' => $number ) );
		self::relay( 'POST', 'audit/erase-searches', 'audit-erase-searches' );
		self::relay( 'POST', 'audit/export', 'audit-export', array( 'format' => $text ) );
		self::add( 'GET', 'audit/check', array( self::class, 'check' ) );
		self::add( 'POST', 'audit/dismiss', array( self::class, 'dismiss' ) );
		self::add( 'GET', 'discovery', array( DiscoveryReport::class, 'read' ) );
	}

	/**
	 * Checks the log now. A rewrite that was noticed is reported even while the edge is down.
	 *
	 * @param Connection $connection This site's connection.
	 * @return array<string, mixed>|WP_Error
	 */
	public static function check( Connection $connection ) {
		$error  = Witness::look( $connection );
		$report = Witness::report();
		return $error && ! $report['rewritten'] ? $error : $report;
	}

	/**
	 * Clears the warning of a rewritten log.
	 *
	 * @return array<string, mixed>
	 */
	public static function dismiss(): array {
		Witness::dismiss();
		return Witness::report();
	}

	/**
	 * Registers a route that one operation of the edge answers. A blank parameter is left out.
	 *
	 * @param string               $method    The HTTP method.
	 * @param string               $name      The last part of its path.
	 * @param string               $operation The edge's operation.
	 * @param array<string, mixed> $args      The schema of each parameter.
	 */
	private static function relay( string $method, string $name, string $operation, array $args = array() ): void {
		$ask = static function ( Connection $connection, WP_REST_Request $request ) use ( $operation, $args ) {
			$input = wp_array_slice_assoc( $request->get_params(), array_keys( $args ) );
			return Client::call( $connection, $operation, array_diff( $input, array( '' ) ) );
		};
		self::add( $method, $name, $ask, $args );
	}

	/**
	 * Registers a route that needs the connection.
	 *
	 * @param string               $method  The HTTP method.
	 * @param string               $name    The last part of its path.
	 * @param callable             $handler Takes the connection and the request.
	 * @param array<string, mixed> $args    The schema of each parameter.
	 */
	private static function add( string $method, string $name, callable $handler, array $args = array() ): void {
		$callback = static function ( WP_REST_Request $request ) use ( $handler ) {
			$connection = Connection::current();
			$result     = $connection ? $handler( $connection, $request ) : new WP_Error( 'not_connected', __( 'This site is not connected to an edge.', 'lintel' ) );
			return is_wp_error( $result ) ? Routes::failure( $result ) : $result;
		};
		Routes::add( $method, $name, $callback, $args );
	}
}
