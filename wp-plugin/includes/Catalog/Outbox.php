<?php
/**
 * Products that the edge has yet to read again.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Tables;

/**
 * One row a product. Reporting a product again gives its row a new id, so acknowledging the older
 * report does not lose the newer one.
 */
final class Outbox {
	/**
	 * Adds products, and the grouped products whose price range they are part of.
	 *
	 * @param int[] $product_ids Products, never variations.
	 */
	public static function add( array $product_ids ): void {
		global $wpdb;
		foreach ( array_chunk( array( ...$product_ids, ...self::groups_holding( $product_ids ) ), 1000 ) as $chunk ) {
			$rows = '(' . implode( '),(', array_map( 'intval', $chunk ) ) . ')';
			// phpcs:ignore WordPress.DB.PreparedSQL -- The rows are integers.
			$wpdb->query( $wpdb->prepare( "REPLACE INTO %i (product_id) VALUES $rows", Tables::name( 'outbox' ) ) );
		}
	}

	/**
	 * The oldest reports.
	 *
	 * @param int $limit How many.
	 * @return array<int, int> Report ids, by product id.
	 */
	public static function oldest( int $limit ): array {
		global $wpdb;
		$rows = Database::rows( $wpdb->prepare( 'SELECT id, product_id FROM %i ORDER BY id LIMIT %d', Tables::name( 'outbox' ), $limit ) );

		$reports = array();
		foreach ( $rows as list( $id, $product_id ) ) {
			$reports[ (int) $product_id ] = (int) $id;
		}
		return $reports;
	}

	/**
	 * Removes reports.
	 *
	 * @param int[] $report_ids What `oldest` gave.
	 */
	public static function remove( array $report_ids ): void {
		global $wpdb;
		if ( $report_ids ) {
			Database::rows( $wpdb->prepare( 'DELETE FROM %i WHERE id IN ', Tables::name( 'outbox' ) ) . Database::list_of( $report_ids ) );
		}
	}

	/**
	 * The grouped products that hold any of some products.
	 *
	 * @param int[] $product_ids The products.
	 * @return int[]
	 */
	private static function groups_holding( array $product_ids ): array {
		global $wpdb;
		$groups = array();
		foreach ( $wpdb->get_results( "SELECT post_id, meta_value FROM {$wpdb->postmeta} WHERE meta_key = '_children'" ) as $row ) {
			if ( array_intersect( (array) maybe_unserialize( $row->meta_value ), $product_ids ) ) {
				$groups[] = (int) $row->post_id;
			}
		}
		return $groups;
	}
}
