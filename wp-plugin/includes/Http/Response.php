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
		for ( $level = ob_get_level(); $level > 0; $level-- ) {
			ob_end_clean();
		}
		if ( ! headers_sent() ) {
			header_remove();
			foreach ( $headers + array( 'x-content-type-options' => 'nosniff' ) as $name => $value ) {
				header( "$name: $value" );
			}
			// It comes last, as PHP makes it 401 on seeing WWW-Authenticate.
			status_header( $status );
		}
		echo $body; // phpcs:ignore WordPress.Security.EscapeOutput -- The caller sets its type.

		ob_start( static fn(): string => '' );
		if ( ! did_action( 'plugins_loaded' ) ) {
			// Plugins that have not finished starting are not ready to stop.
			remove_all_actions( 'shutdown' );
		}
		exit;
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
