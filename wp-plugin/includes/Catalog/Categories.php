<?php
/**
 * The category tree.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

/**
 * Reads it in one query, since every check of the fingerprint does.
 */
final class Categories {
	/**
	 * The categories that are not excluded, in the shape of `Category` in shared/product.ts.
	 *
	 * @return array<array<string, string>>
	 */
	public static function read(): array {
		global $wpdb;
		$rows     = Database::rows( "SELECT t.term_id, t.slug, t.name, x.parent FROM {$wpdb->terms} t JOIN {$wpdb->term_taxonomy} x ON x.term_id = t.term_id WHERE x.taxonomy = 'product_cat' ORDER BY t.term_id" );
		$excluded = array_flip( ( new Visibility() )->categories );

		$categories = array();
		foreach ( $rows as list( $id, $slug, $name, $parent ) ) {
			if ( ! isset( $excluded[ $id ] ) ) {
				$categories[] = array(
					'id'   => (string) $id,
					'slug' => rawurldecode( $slug ),
					'name' => $name,
				) + ( $parent ? array( 'parent' => (string) $parent ) : array() );
			}
		}
		return $categories;
	}

	/**
	 * Some categories, and all below them.
	 *
	 * @param int[] $ids The categories.
	 * @return int[]
	 */
	public static function with_descendants( array $ids ): array {
		$children = array_map( static fn( int $id ) => get_term_children( $id, 'product_cat' ), $ids );
		return array_merge( $ids, ...array_filter( $children, 'is_array' ) );
	}
}
