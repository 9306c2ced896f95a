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
use Lintel\Connector\Signature;
use Lintel\Edge\Move;
use Lintel\Health\Alarm;
use Lintel\Health\Probe;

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
			$is_probe = '' !== Request::header( Signature::HEADER );
			$handler  = static fn( Connection $connection ) => $is_probe ? Probe::serve( $connection ) : Proxy::serve( $connection, $path );
		} elseif ( isset( Documents::TYPES[ $path ] ) ) {
			$handler = static fn( Connection $connection ) => Documents::serve( $connection, $path );
		} elseif ( 0 === strpos( $path, self::CONNECTOR ) && Request::is_rest_route() ) {
			self::serve_edge( (string) substr( $path, strlen( self::CONNECTOR ) ) );
		} elseif ( Request::is_rest_route() ? 0 === strpos( $path, 'admin/' ) : false !== strpos( $path, '/lintel/v1/admin/' ) ) {
			self::hold_output();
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
	 * @param string $operation What the edge asks for.
	 */
	private static function serve_edge( string $operation ): void {
		$connection = Connection::current() ?? Move::connection_for( $operation );
		if ( ! $connection ) {
			return;
		}
		if ( Probe::OPERATION === $operation ) {
			Probe::serve( $connection );
			return;
		}
		Endpoint::serve( $connection, $operation );
		if ( 'changes' === $operation ) {
			add_action( 'shutdown', static fn() => Witness::look_if_due( $connection ) );
			add_action( 'shutdown', array( Alarm::class, 'look_if_due' ) );
		}
	}

	/**
	 * Keeps other plugins' notices out of the JSON that the admin screen reads.
	 */
	private static function hold_output(): void {
		ob_start();
		add_filter(
			'rest_pre_echo_response',
			static function ( $result ) {
				Response::discard_output();
				return $result;
			},
			PHP_INT_MAX
		);
	}
}
