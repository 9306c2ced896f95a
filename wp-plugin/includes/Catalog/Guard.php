<?php
/**
 * Keeps one bad product from stopping the rest.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Connector\Refusal;
use Throwable;

/**
 * Reading a product runs other plugins' code, which may throw, exhaust memory or save the product.
 */
final class Guard {
	/** The product at which PHP last died, and whether it was the first that its request read. */
	private const OPTION = 'lintel_fatal_product';

	/**
	 * The product being read, or 0.
	 *
	 * @var int
	 */
	private static int $reading = 0;

	/**
	 * How many this request has begun to read.
	 *
	 * @var int
	 */
	private static int $begun = 0;

	/**
	 * Whether a product is being read, so that what is saved meanwhile is not reported as a change.
	 */
	public static function is_reading(): bool {
		return 0 !== self::$reading;
	}

	/**
	 * Whether a batch should end before a product, so that it gets a request to itself. PHP may have
	 * died of all that was read before it.
	 *
	 * @param int $id A product's id.
	 */
	public static function needs_own_request( int $id ): bool {
		return self::$begun > 0 && array( $id, false ) === get_option( self::OPTION );
	}

	/**
	 * Reads a product. One that cannot be read is hidden, and named in WooCommerce's log.
	 *
	 * @param int                                    $id   Its id.
	 * @param callable():(array<string, mixed>|null) $read Gives its listing.
	 * @return array<string, mixed>|null
	 * @throws Refusal If the database fails, which is no fault of the product's.
	 */
	public static function read( int $id, callable $read ): ?array {
		if ( array( $id, true ) === get_option( self::OPTION ) ) {
			delete_option( self::OPTION );
			self::log( $id, 'PHP ended with a fatal error' );
			return null;
		}
		if ( 1 === ++self::$begun ) {
			register_shutdown_function( array( self::class, 'note_death' ) );
		}
		self::$reading = $id;
		try {
			return $read();
		} catch ( Refusal $refusal ) {
			throw $refusal;
		} catch ( Throwable $error ) {
			self::log( $id, $error->getMessage() );
			return null;
		} finally {
			self::$reading = 0;
		}
	}

	/**
	 * Remembers the product that was being read when the request ended, if any was.
	 */
	public static function note_death(): void {
		if ( self::is_reading() ) {
			wp_raise_memory_limit( 'lintel' );
			update_option( self::OPTION, array( self::$reading, 1 === self::$begun ), false );
		}
	}

	/**
	 * Tells the owner of a product that was left out.
	 *
	 * @param int    $id    The product.
	 * @param string $cause What went wrong.
	 */
	private static function log( int $id, string $cause ): void {
		wc_get_logger()->error( "Product $id is hidden from agents, as reading it failed: $cause", array( 'source' => 'lintel' ) );
	}
}
