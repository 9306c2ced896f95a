<?php
/**
 * The request being served.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Http;

use Lintel\Connection;

/**
 * Reads the request before WordPress has parsed it, or added its slashes.
 */
final class Request {
	private const REST_PREFIX = '/lintel/v1/';

	/**
	 * One of PHP's server variables, or an empty string.
	 *
	 * @param string $name Such as REQUEST_METHOD.
	 */
	public static function server( string $name ): string {
		// phpcs:ignore WordPress.Security.ValidatedSanitizedInput -- Only compared, or passed on as JSON.
		return (string) ( $_SERVER[ $name ] ?? '' );
	}

	/**
	 * A header, or an empty string.
	 *
	 * @param string $name Such as Content-Type.
	 */
	public static function header( string $name ): string {
		$variable = strtoupper( strtr( $name, '-', '_' ) );
		$value    = self::server( 'CONTENT_TYPE' === $variable ? $variable : "HTTP_$variable" );
		// Apache keeps Authorization from CGI. WordPress's rewrite rule saves it, under this name.
		return '' === $value && 'AUTHORIZATION' === $variable ? self::server( 'REDIRECT_HTTP_AUTHORIZATION' ) : $value;
	}

	/**
	 * The addresses and ranges that may say, in X-Forwarded-For, whom they speak for.
	 *
	 * @return scalar[]
	 */
	public static function trusted_proxies(): array {
		return defined( 'LINTEL_TRUSTED_PROXIES' ) ? wp_parse_list( LINTEL_TRUSTED_PROXIES ) : array();
	}

	/**
	 * The start of the body.
	 *
	 * @param int<0, max> $max_bytes How much to read.
	 */
	public static function body( int $max_bytes ): string {
		// phpcs:ignore WordPress.WP.AlternativeFunctions -- It is not a remote file.
		return (string) file_get_contents( 'php://input', false, null, 0, $max_bytes );
	}

	/**
	 * The path under the home URL, or the route under the plugin's REST namespace, which stands in
	 * for it under plain permalinks. Neither has a slash at either end.
	 */
	public static function path(): string {
		if ( self::is_rest_route() ) {
			return trim( (string) substr( self::rest_route(), strlen( self::REST_PREFIX ) ), '/' );
		}
		$base = wp_parse_url( Connection::home(), PHP_URL_PATH ) . '/';
		$path = explode( '?', self::server( 'REQUEST_URI' ) )[0];
		return 0 === strpos( $path, $base ) ? trim( (string) substr( $path, strlen( $base ) ), '/' ) : '';
	}

	/**
	 * Whether the request names one of the plugin's REST routes, and so is not for an owner's page.
	 */
	public static function is_rest_route(): bool {
		return 0 === strpos( self::rest_route(), self::REST_PREFIX );
	}

	/**
	 * The `rest_route` parameter, or an empty string.
	 */
	private static function rest_route(): string {
		// phpcs:ignore WordPress.Security -- Only compared with fixed routes.
		return is_string( $_GET['rest_route'] ?? null ) ? $_GET['rest_route'] : '';
	}
}
