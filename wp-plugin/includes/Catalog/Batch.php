<?php
/**
 * Reads as many products as one request can afford.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

/**
 * Hosts limit a request's time and memory, and a product may have one offer or a thousand.
 */
final class Batch {
	public const MAX_PRODUCTS = 500;

	private const MAX_SECONDS = 2;
	private const MAX_OFFERS  = 2000;
	private const MAX_TEXT    = 2 * 1024 * 1024;

	/** Products whose rows are fetched together. */
	private const CHUNK = 100;

	/**
	 * Reads products in order until the budget is spent, and always at least one.
	 *
	 * @param int[] $ids Product ids.
	 * @return array<int, array<string, mixed>|null> Listings by id; null for what agents may not see.
	 */
	public static function read( array $ids ): array {
		$visibility = new Visibility();
		$deadline   = microtime( true ) + self::MAX_SECONDS;
		$offers     = 0;
		$text       = 0;
		$read       = array();
		foreach ( array_chunk( $ids, self::CHUNK ) as $chunk ) {
			_prime_post_caches( $chunk );
			_prime_post_caches( array_filter( array_map( 'get_post_thumbnail_id', $chunk ) ), false );
			foreach ( $chunk as $id ) {
				if ( Guard::needs_own_request( $id ) ) {
					return $read;
				}
				$listing     = Guard::read( $id, static fn() => Listings::full( $id, $visibility ) );
				$read[ $id ] = $listing;
				$offers     += 1 + count( $listing['variations'] ?? array() );
				$text       += strlen( $listing['description'] ?? '' ) + strlen( $listing['summary'] ?? '' );
				if ( $offers >= self::MAX_OFFERS || $text >= self::MAX_TEXT || microtime( true ) >= $deadline ) {
					return $read;
				}
			}
		}
		return $read;
	}
}
