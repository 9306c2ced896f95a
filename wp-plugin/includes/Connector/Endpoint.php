<?php
/**
 * The route on which the edge calls the shop.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

use Lintel\Connection;
use Lintel\Http\Request;
use Lintel\Http\Response;
use WP_Error;

/**
 * It refuses a bad request before WooCommerce loads, and answers a good one on `wp_loaded`.
 */
final class Endpoint {
	private const MAX_BYTES = 1024 * 1024;

	/**
	 * Answers a request for an operation.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $operation  Its name.
	 */
	public static function serve( Connection $connection, string $operation ): void {
		list( $body, $nonce ) = self::admit( $connection, $operation );
		Shopper::when_ready( static fn() => self::send( Operations::run( $connection, $operation, $body, $nonce ) ) );
	}

	/**
	 * Gives the request's body and nonce, or refuses it and ends.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $operation  What it must be signed for.
	 * @return array{string, string}
	 */
	public static function admit( Connection $connection, string $operation ): array {
		$body = Request::body( self::MAX_BYTES + 1 );
		if ( strlen( $body ) > self::MAX_BYTES ) {
			self::refuse( 413, new WP_Error( 'too_large', 'An operation may have at most ' . self::MAX_BYTES . ' bytes.' ) );
		}
		$nonce = Operations::admit( $connection, $operation, $body, Request::header( Signature::HEADER ) );
		if ( is_wp_error( $nonce ) ) {
			self::refuse( 401, $nonce );
		}
		return array( $body, $nonce );
	}

	/**
	 * Sends a signed reply.
	 *
	 * @param string $reply What `Signature::reply` gave.
	 * @return never
	 */
	public static function send( string $reply ): void {
		$headers = array(
			'content-type'  => 'text/plain; charset=utf-8',
			'cache-control' => 'no-store',
		);
		Response::send( 200, $headers, $reply );
	}

	/**
	 * Turns the request away.
	 *
	 * @param int      $status The HTTP status.
	 * @param WP_Error $error  Why.
	 * @return never
	 */
	private static function refuse( int $status, WP_Error $error ): void {
		$refusal = array(
			'code'    => $error->get_error_code(),
			'message' => $error->get_error_message(),
		);
		Response::json( $status, $refusal );
	}
}
