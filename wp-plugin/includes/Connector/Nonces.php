<?php
/**
 * Protection against replayed requests.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

use Lintel\Tables;

/**
 * Remembers each nonce for as long as its signature could be fresh.
 */
final class Nonces {
	/**
	 * Whether a nonce is new. The primary key settles it between concurrent requests.
	 *
	 * @param string $nonce 32 random hexadecimal digits.
	 */
	public static function spend( string $nonce ): bool {
		global $wpdb;
		$table = Tables::name( 'nonces' );
		// One request in 256 clears out the old ones.
		if ( 0 === strpos( $nonce, '00' ) ) {
			$wpdb->query( $wpdb->prepare( 'DELETE FROM %i WHERE seen < %d', $table, time() - 2 * Signature::TOLERANCE ) );
		}
		$insert = static fn() => $wpdb->query( $wpdb->prepare( 'INSERT IGNORE INTO %i (nonce, seen) VALUES (%s, %d)', $table, $nonce, time() ) );
		$added  = $insert();
		// Migration tools and database cleaners drop tables that they do not know.
		return 1 === ( false === $added && Tables::create() ? $insert() : $added );
	}
}
