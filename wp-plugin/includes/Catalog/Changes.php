<?php
/**
 * The `changes` operation.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Connection;

/**
 * Gives the edge the present state of each product in the outbox.
 */
final class Changes {
	/**
	 * Clears the reports that the edge has stored, and reads the next ones.
	 *
	 * @param Connection $connection  This site's connection.
	 * @param int[]      $acknowledge Reports from the edge's last request.
	 * @return array<string, mixed>
	 */
	public static function read( Connection $connection, array $acknowledge ): array {
		Outbox::remove( $acknowledge );
		$reports = Outbox::oldest( Batch::MAX_PRODUCTS );
		$read    = Batch::read( array_keys( $reports ) );
		return array(
			'fingerprint' => Fingerprint::take( $connection ),
			'pricing'     => Offers::pricing(),
			'facts'       => Facts::read(),
			'reports'     => array_values( array_intersect_key( $reports, $read ) ),
			'listings'    => array_values( array_filter( $read ) ),
			'removed'     => array_map( 'strval', array_keys( $read, null, true ) ),
		);
	}
}
