<?php
/**
 * Answers that bypass the rest of WordPress.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Http;

/**
 * Sends exactly the bytes meant, whatever other plugins print.
 */
final class Response {
	/**
	 * Sends a response and ends the request.
	 *
	 * @param int                   $status  The HTTP status.
	 * @param array<string, string> $headers By name.
	 * @param string                $body    The body.
	 * @return never
	 */
	public static function send( int $status, array $headers, string $body = '' ): void {
		self::discard_output();
		if ( headers_sent() ) {
			$body = self::disarm( $headers, $body );
		} else {
			header_remove();
			$headers['x-content-type-options'] = 'nosniff';
			// By this a checkup tells how long a cache has kept the response.
			$headers['lintel-served-at'] = (string) time();
			foreach ( $headers as $name => $value ) {
				header( "$name: $value" );
			}
			// It comes last, as PHP makes it 401 on seeing WWW-Authenticate.
			status_header( $status );
		}
		echo $body; // phpcs:ignore WordPress.Security.EscapeOutput -- The caller sets its type.

		// This swallows whatever is printed later, so WordPress must leave it open.
		ob_start( static fn(): string => '' );
		remove_action( 'shutdown', 'wp_ob_end_flush_all', 1 );
		if ( ! did_action( 'plugins_loaded' ) ) {
			// Plugins that have not finished starting are not ready to stop.
			remove_all_actions( 'shutdown' );
		}
		exit;
	}

	/**
	 * Drops what has been printed and not yet sent, and gives it.
	 */
	public static function discard_output(): string {
		$output = '';
		for ( $level = ob_get_level(); $level > 0; $level-- ) {
			$output = ob_get_clean() . $output;
		}
		return $output;
	}

	/**
	 * A body made safe to go out as HTML, as it does once another plugin's output has sent the headers.
	 *
	 * @param array<string, string> $headers Those that were meant for it.
	 * @param string                $body    The body.
	 */
	private static function disarm( array $headers, string $body ): string {
		if ( false !== strpos( $headers['content-type'] ?? '', 'json' ) ) {
			return str_replace( '<', '\u003c', $body );
		}
		return isset( $headers['content-security-policy'] ) ? str_replace( '<', '&lt;', $body ) : $body;
	}

	/**
	 * Sends JSON that no cache may keep, and ends the request.
	 *
	 * @param int                   $status  The HTTP status.
	 * @param array<string, mixed>  $data    The body.
	 * @param array<string, string> $headers Further headers.
	 * @return never
	 */
	public static function json( int $status, array $data, array $headers = array() ): void {
		$headers['content-type']  = 'application/json';
		$headers['cache-control'] = 'no-store';
		self::send( $status, $headers, (string) wp_json_encode( $data ) );
	}
}
