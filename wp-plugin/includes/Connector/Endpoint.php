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
		$body  = Request::body( self::MAX_BYTES );
		$nonce = Operations::admit( $connection, $operation, $body, Request::header( Signature::HEADER ) );
		if ( is_wp_error( $nonce ) ) {
			$refusal = array(
				'code'    => $nonce->get_error_code(),
				'message' => $nonce->get_error_message(),
			);
			Response::json( 401, $refusal );
		}
		$headers = array(
			'content-type'  => 'text/plain; charset=utf-8',
			'cache-control' => 'no-store',
		);
		Shopper::when_ready( static fn() => Response::send( 200, $headers, Operations::run( $connection, $operation, $body, $nonce ) ) );
	}
}
