<?php
/**
 * The `scan` operation.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Connection;

/**
 * Pages through the catalog by id, so that unpublishing one product never skips another.
 */
final class Scan {
	/**
	 * The products after an id.
	 *
	 * @param Connection $connection This site's connection.
	 * @param int        $after      The last id of the page before.
	 * @param bool       $categories Whether to send the categories too.
	 * @return array<string, mixed>
	 */
	public static function page( Connection $connection, int $after, bool $categories ): array {
		global $wpdb;
		$ahead = $wpdb->prepare( "FROM {$wpdb->posts} WHERE post_type = 'product' AND post_status = 'publish' AND ID > %d", $after );
		$ids   = Database::ids( "SELECT ID $ahead ORDER BY ID LIMIT " . Batch::MAX_PRODUCTS );
		$total = count( $ids ) < Batch::MAX_PRODUCTS ? count( $ids ) : Database::ids( "SELECT COUNT(*) $ahead" )[0];

		$read = Batch::read( $ids );
		return array(
			'fingerprint' => Fingerprint::take( $connection ),
			'pricing'     => Offers::pricing(),
			'listings'    => array_values( array_filter( $read ) ),
			'passed'      => count( $read ),
			'remaining'   => max( $total, count( $ids ) ) - count( $read ),
			'last'        => array_key_last( $read ) ?? $after,
			'categories'  => $categories ? Categories::read() : array(),
		);
	}
}
