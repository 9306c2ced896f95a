<?php
/**
 * Signatures between the plugin and the edge.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

use Lintel\Connection;
use WP_Error;

/**
 * The other half of this scheme is shared/signature.ts.
 */
final class Signature {
	public const HEADER = 'Lintel-Signature';

	/** Seconds that a signature's time may be from this server's, either way. */
	public const TOLERANCE = 300;

	/**
	 * The header for a request to the edge.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $operation  What is asked.
	 * @param string     $body       The request's body.
	 */
	public static function sign( Connection $connection, string $operation, string $body ): string {
		$time  = (string) time();
		$nonce = bin2hex( random_bytes( 16 ) );
		$mac   = self::mac( $connection, 'to-edge', $connection->site_key, $operation, $time, $nonce, $body );
		return "t=$time,n=$nonce,v1=$mac";
	}

	/**
	 * Checks a request from the edge, and gives its nonce.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $operation  What is asked.
	 * @param string     $body       The request's body.
	 * @param string     $header     Its signature.
	 * @return string|WP_Error
	 */
	public static function verify( Connection $connection, string $operation, string $body, string $header ) {
		$signed = preg_match( '/^t=(?<time>\d{1,12}),n=(?<nonce>[0-9a-f]{32}),v1=(?<mac>[0-9a-f]{64})$/D', $header, $parts )
			&& hash_equals( self::mac( $connection, 'to-shop', $connection->site_key, $operation, $parts['time'], $parts['nonce'], $body ), $parts['mac'] );
		if ( ! $signed ) {
			return new WP_Error( 'bad_signature', 'The request is not signed for this site.' );
		}
		if ( abs( time() - (int) $parts['time'] ) > self::TOLERANCE ) {
			return new WP_Error( 'stale_signature', 'The request is more than five minutes from this clock.' );
		}
		return $parts['nonce'];
	}

	/**
	 * A reply as one signed line, which the edge can find among whatever else gets printed.
	 *
	 * @param Connection           $connection This site's connection.
	 * @param string               $nonce      The request's nonce, so that no cached reply passes.
	 * @param array<string, mixed> $reply      What to say. Text that is not UTF-8 is repaired.
	 */
	public static function reply( Connection $connection, string $nonce, array $reply ): string {
		$json = (string) wp_json_encode( $reply, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE );
		return "\nlintel-reply " . self::mac( $connection, 'reply', $nonce, $json ) . " $json\n";
	}

	/**
	 * The HMAC of some fields.
	 *
	 * @param Connection $connection Holds the secret.
	 * @param string     ...$fields  Only the last may hold a line break.
	 */
	private static function mac( Connection $connection, string ...$fields ): string {
		return hash_hmac( 'sha256', "lintel-v1\n" . implode( "\n", $fields ), $connection->secret );
	}
}
