<?php
/**
 * Taking the connection to a new address.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Edge;

use Lintel\Agents\DocumentStore;
use Lintel\Connection;
use Lintel\Connector\Signature;
use Lintel\Http\Request;
use WP_Error;

/**
 * The edge gives a new secret, which comes into force once this address has proved it and the old
 * address has stopped answering. Until then this site is a copy, and changes nothing.
 */
final class Move {
	private const OPTION = 'lintel_move';

	/** More than the edge's first request to a shop holds. */
	private const MAX_BYTES = 64 * 1024;

	/**
	 * Asks the edge to move the site here.
	 */
	public static function start(): ?WP_Error {
		$stored = Connection::stored();
		if ( ! $stored || Connection::current() ) {
			return new WP_Error( 'nothing_to_move', __( 'This site is not connected under another address.', 'lintel' ) );
		}
		// The edge may have agreed to an earlier request after the owner stopped watching.
		if ( 'moved' === self::progress()['state'] ) {
			return null;
		}
		$reply = Client::call( $stored, 'move/start', array( 'home_url' => Connection::home() ) );
		if ( is_wp_error( $reply ) ) {
			return $reply;
		}
		$move = array(
			'format' => 1,
			'place'  => self::place(),
			'home'   => Connection::home(),
			'secret' => (string) $reply['secret'],
		);
		update_option( self::OPTION, $move, false );
		return null;
	}

	/**
	 * How the move stands, as `MoveState` of shared/health.ts. Asking is what sets the edge to work.
	 *
	 * @return array{state: string, problem?: WP_Error}
	 */
	public static function progress(): array {
		$stored = Connection::stored();
		$next   = self::next();
		if ( ! $stored || ! $next ) {
			return array( 'state' => 'none' );
		}
		if ( Connection::current() ) {
			return array( 'state' => 'moved' );
		}
		$reply = Client::call( $stored, 'move/status' );
		if ( is_wp_error( $reply ) && 'bad_signature' === $reply->get_error_code() ) {
			$reply = Client::call( $next, 'move/status' );
			if ( ! is_wp_error( $reply ) ) {
				$next->save();
				DocumentStore::refresh( $next );
				return array( 'state' => 'moved' );
			}
		}
		if ( ! is_wp_error( $reply ) && ! isset( $reply['problem'] ) ) {
			return array( 'state' => (string) $reply['state'] );
		}
		return array(
			'state'   => 'failed',
			'problem' => is_wp_error( $reply ) ? $reply : new WP_Error( $reply['problem']['code'], $reply['problem']['message'] ),
		);
	}

	/**
	 * The connection with which a site that is moving here answers the edge. The edge asks for more
	 * than proof only once it has agreed, so that ends the move even if nobody is watching.
	 *
	 * @param string $operation What the edge asks for.
	 */
	public static function connection_for( string $operation ): ?Connection {
		$next = self::next();
		if ( ! $next || 'prove' === $operation ) {
			return $next;
		}
		if ( is_wp_error( Signature::verify( $next, $operation, Request::body( self::MAX_BYTES ), Request::header( Signature::HEADER ) ) ) ) {
			return null;
		}
		$next->save();
		return $next;
	}

	/**
	 * The connection that this address asked for. A copy of the database at yet another has none.
	 */
	private static function next(): ?Connection {
		$move = get_option( self::OPTION );
		$next = Connection::stored();
		if ( ! $next || ! $move || self::place() !== $move['place'] ) {
			return null;
		}
		$next->home   = $move['home'];
		$next->secret = $move['secret'];
		return $next;
	}

	/**
	 * This site's address, in a form that no search and replace rewrites.
	 */
	private static function place(): string {
		return md5( set_url_scheme( Connection::home(), 'https' ) );
	}
}
