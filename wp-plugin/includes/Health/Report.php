<?php
/**
 * The shop's health, from outside and inside.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health;

use Lintel\Agents\DocumentStore;
use Lintel\Connection;
use Lintel\Edge\Client;

/**
 * Builds `HealthReport` of shared/health.ts.
 *
 * @phpstan-import-type Check from Advice
 * @phpstan-type Whole array{running: bool, checked_at: int|null, status: string, checks: Check[]}
 */
final class Report {
	private const WORST_FIRST = array( 'critical', 'warning', 'good' );

	/**
	 * Has the edge test the shop again, and gives the report as it stands meanwhile.
	 *
	 * @return Whole
	 */
	public static function renew(): array {
		$connection = Connection::current();
		if ( $connection ) {
			// If this fails, so does the reading, which says why.
			Client::call( $connection, 'health/start', array(), Client::BRIEF );
		}
		return self::read();
	}

	/**
	 * The latest report.
	 *
	 * @return Whole
	 */
	public static function read(): array {
		$connection = Connection::current();
		$view       = $connection ? Outside::view( $connection ) : null;
		$checks     = $view ? array() : array( Advice::check( 'edge', Connection::stored() ? 'copy' : 'not_connected' ) );
		foreach ( $view['findings'] ?? array() as $finding ) {
			$checks[] = Advice::check( $finding['id'], $finding['code'], $finding['detail'] ?? '' );
		}
		if ( $connection && $view && $view['checked_at'] && ! $view['running'] ) {
			// The tests may have changed which endpoint the documents name.
			DocumentStore::refresh( $connection );
		}
		$output = $connection ? Probe::stray_output() : null;
		if ( $output ) {
			$checks[] = Advice::check( 'output', $output['code'], $output['detail'] ?? '' );
		}
		foreach ( Inside::codes() as $id => $code ) {
			$checks[] = Advice::check( $id, $code );
		}

		$sorted = array();
		foreach ( self::WORST_FIRST as $status ) {
			array_push( $sorted, ...array_filter( $checks, static fn( array $check ): bool => $status === $check['status'] ) );
		}
		return array(
			'running'    => $view['running'] ?? false,
			'checked_at' => $view['checked_at'] ?? null,
			'status'     => $sorted[0]['status'],
			'checks'     => $sorted,
		);
	}
}
