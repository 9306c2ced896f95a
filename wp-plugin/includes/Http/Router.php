<?php
/**
 * Picks out the requests that are for Lintel.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Http;

use Lintel\Agents\Documents;
use Lintel\Agents\Proxy;
use Lintel\Audit\Witness;
use Lintel\Connection;
use Lintel\Connector\Endpoint;

/**
 * It runs before other plugins load, so an agent's call costs a fraction of a page view, and
 * nothing that locks or caches the REST API is in the way.
 */
final class Router {
	private const CONNECTOR = 'connector/';

	/**
	 * Answers the request if it is ours. Any other request costs no database query.
	 */
	public static function route(): void {
		if ( ! wp_using_themes() ) {
			return;
		}
		$path    = Request::path();
		$handler = null;
		if ( in_array( $path, Proxy::DOORS, true ) ) {
			$handler = static fn( Connection $connection ) => Proxy::serve( $connection, $path );
		} elseif ( isset( Documents::TYPES[ $path ] ) ) {
			$handler = static fn( Connection $connection ) => Documents::serve( $connection, $path );
		} elseif ( 0 === strpos( $path, self::CONNECTOR ) && Request::is_rest_route() ) {
			$handler = static fn( Connection $connection ) => self::serve_edge( $connection, (string) substr( $path, strlen( self::CONNECTOR ) ) );
		}
		$connection = $handler ? Connection::current() : null;
		if ( $handler && $connection ) {
			$handler( $connection );
		}
	}

	/**
	 * Answers the edge. It asks for changes every few minutes, which gives us a clock that needs
	 * neither WP-Cron nor a visitor.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $operation  What the edge asks for.
	 */
	private static function serve_edge( Connection $connection, string $operation ): void {
		Endpoint::serve( $connection, $operation );
		if ( 'changes' === $operation ) {
			add_action( 'shutdown', static fn() => Witness::look_if_due( $connection ) );
		}
	}
}
