<?php
/**
 * Queries whose failure must not look like an empty result.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Connector\Refusal;

/**
 * WordPress answers a failed query with no rows, which the edge would take for an empty catalog.
 */
final class Database {
	/**
	 * A query's rows.
	 *
	 * @param string $sql A prepared query.
	 * @return array<int, string[]>
	 */
	public static function rows( string $sql ): array {
		global $wpdb;
		$rows = $wpdb->get_results( $sql, ARRAY_N ); // phpcs:ignore WordPress.DB.PreparedSQL -- Callers prepare it.
		self::require_success( '' === $wpdb->last_error );
		return $rows;
	}

	/**
	 * Stops at a failed query.
	 *
	 * @param int|bool $result What `$wpdb` gave. Only false is a failure: a write may change no row.
	 * @throws Refusal If it failed.
	 */
	public static function require_success( $result ): void {
		if ( false === $result ) {
			throw new Refusal( 'database_failed', "A query failed in the shop's database. Its PHP error log has the cause." );
		}
	}

	/**
	 * The ids in a query's first column.
	 *
	 * @param string $sql A prepared query.
	 * @return int[]
	 */
	public static function ids( string $sql ): array {
		return array_map( 'intval', array_column( self::rows( $sql ), 0 ) );
	}

	/**
	 * Values as an SQL list, with its brackets. An empty one matches nothing.
	 *
	 * @param array<int|string> $values Numbers or strings.
	 */
	public static function list_of( array $values ): string {
		global $wpdb;
		$quoted = array_map( static fn( $value ): string => is_int( $value ) ? (string) $value : $wpdb->prepare( '%s', $value ), $values );
		return '(' . ( $quoted ? implode( ',', $quoted ) : 'NULL' ) . ')';
	}
}
