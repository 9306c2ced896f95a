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
		Rest::add( 'GET', 'audit/check', array( self::class, 'check' ) );
		Rest::add( 'POST', 'audit/dismiss', array( self::class, 'dismiss' ) );
		Rest::add( 'GET', 'discovery', static fn(): array => DiscoveryReport::read( Rest::connection() ) );
	}

	/**
	 * Checks the log now. A rewrite that was noticed is reported even while the edge is down.
	 *
	 * @return array<string, mixed>|WP_Error
	 */
	public static function check() {
		$error  = Witness::look( Rest::connection() );
		$report = Witness::report();
		return $error && ! $report['rewritten'] ? $error : $report;
	}

	/**
	 * Clears the warning of a rewritten log.
	 *
	 * @return array<string, mixed>
	 */
	public static function dismiss(): array {
		Rest::connection();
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
		$ask = static function ( WP_REST_Request $request ) use ( $operation, $args ) {
			$input = wp_array_slice_assoc( $request->get_params(), array_keys( $args ) );
			return Client::call( Rest::connection(), $operation, array_diff( $input, array( '' ) ) );
		};
		Rest::add( $method, $name, $ask, $args );
	}
}
