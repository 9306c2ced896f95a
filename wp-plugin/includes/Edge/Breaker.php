<?php
/**
 * Keeps a failing edge from tying up the storefront.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Edge;

/**
 * After a failure, nothing that a visitor can trigger calls the edge for a while.
 */
final class Breaker {
	public const OPTION = 'lintel_edge_rests_until';

	/** Seconds. */
	public const REST = 10;

	/**
	 * Whether to call the edge now. After a rest one request tries it, and the others rest on.
	 */
	public static function allows(): bool {
		$until = (int) get_option( self::OPTION );
		if ( 0 === $until ) {
			return true;
		}
		// Of requests that write the same time, the database reports a change to the first alone.
		return $until <= time() && update_option( self::OPTION, (string) ( time() + self::REST ), true );
	}

	/**
	 * Notes how a call went, and says whether it ended a rest.
	 *
	 * @param bool $answered Whether the edge answered.
	 */
	public static function record( bool $answered ): bool {
		$rested  = 0 !== (int) get_option( self::OPTION );
		$changed = update_option( self::OPTION, (string) ( $answered ? 0 : time() + self::REST ), true );
		return $answered && $rested && $changed;
	}
}
