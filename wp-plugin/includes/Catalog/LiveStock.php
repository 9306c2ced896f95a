<?php
/**
 * The `stock` operation.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Connector\Refusal;

/**
 * Reads products at this moment, for any number of agents at once. It uses no cart: the edge judges
 * each basket from the numbers.
 */
final class LiveStock {
	/** Keeps a request within a small host's memory. */
	private const MAX_OFFERS = 3000;

	/**
	 * The visible products that some ids and SKUs name, directly or through a variation.
	 *
	 * @param string[] $ids  As agents gave them.
	 * @param string[] $skus As agents gave them. The edge checks each match, as the database's is loose.
	 * @return array<string, mixed>
	 * @throws Refusal If that is too much to read.
	 */
	public static function read( array $ids, array $skus ): array {
		$named = array_unique( array( ...array_map( 'intval', array_values( array_filter( $ids, 'is_numeric' ) ) ), ...self::ids_of_skus( $skus ) ) );
		$named = array_filter( $named, static fn( int $id ): bool => $id > 0 );
		_prime_post_caches( $named );

		$whole      = array();
		$variations = array();
		foreach ( array_filter( array_map( 'get_post', $named ) ) as $post ) {
			if ( 'product_variation' === $post->post_type ) {
				$variations[ $post->post_parent ][] = $post->ID;
			} else {
				$whole[ $post->ID ] = null;
			}
		}
		_prime_post_caches( array_keys( $variations ) );

		HeldStock::look();
		$visibility = new Visibility();
		$listings   = array();
		$offers     = 0;
		foreach ( $whole + $variations as $id => $variation_ids ) {
			if ( $offers > self::MAX_OFFERS ) {
				throw new Refusal( 'too_many_variations', 'These products have too many variations to read at once. Name each variation by its own id.' );
			}
			$listing    = Guard::read( $id, static fn() => Listings::live( $id, $visibility, $variation_ids ) );
			$listings[] = $listing;
			$offers    += count( $listing['variations'] ?? array() );
		}
		return array(
			'pricing'  => Offers::pricing(),
			'listings' => array_values( array_filter( $listings ) ),
		);
	}

	/**
	 * The products and variations with some SKUs, which may be stored with entities.
	 *
	 * @param string[] $skus Plain text.
	 * @return int[]
	 */
	private static function ids_of_skus( array $skus ): array {
		global $wpdb;
		if ( ! $skus ) {
			return array();
		}
		$forms = array_unique( array( ...$skus, ...array_map( 'esc_html', $skus ), ...str_replace( '<', '&lt;', $skus ) ) );
		return Database::ids( "SELECT product_id FROM {$wpdb->wc_product_meta_lookup} WHERE sku IN " . Database::list_of( $forms ) );
	}
}
