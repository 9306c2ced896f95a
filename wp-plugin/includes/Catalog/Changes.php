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
			'facts'       => self::facts(),
			'reports'     => array_values( array_intersect_key( $reports, $read ) ),
			'listings'    => array_values( array_filter( $read ) ),
			'reported'    => array_map( 'strval', array_keys( $read ) ),
		);
	}

	/**
	 * The shop's facts, unless a payment or shipping extension fails, which must not stop the changes.
	 *
	 * @return array<string, mixed>|null
	 */
	private static function facts(): ?array {
		try {
			return Facts::read();
		} catch ( \Throwable $error ) {
			wc_get_logger()->error( "Reading the payment and shipping settings failed: {$error->getMessage()}", array( 'source' => 'lintel' ) );
			return null;
		}
	}
}
