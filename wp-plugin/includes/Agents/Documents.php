<?php
/**
 * Discovery documents on the shop's own domain.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Agents;

use Lintel\Connection;
use Lintel\Edge\Breaker;
use Lintel\Http\Request;
use Lintel\Http\Response;

/**
 * The edge supplies only the bytes. Their type and policy are fixed here, so that nothing it writes
 * can run on the shop's origin.
 */
final class Documents {
	public const TYPES = array(
		'.well-known/agent-card.json'              => 'application/json',
		'.well-known/lintel/jwks.json'             => 'application/json',
		'.well-known/mcp/server-card.json'         => 'application/json',
		'mcp/server-card'                          => 'application/mcp-server-card+json',
		'.well-known/ai-catalog.json'              => 'application/ai-catalog+json',
		'.well-known/ard.json'                     => 'application/json',
		'.well-known/api-catalog'                  => 'application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"',
		'.well-known/oauth-protected-resource/mcp' => 'application/json',
		'llms.txt'                                 => 'text/plain; charset=utf-8',
		'agent'                                    => 'text/html; charset=utf-8',
	);

	/** Seconds that a cache may keep one. */
	private const MAX_AGE = 300;

	private const HEADERS = array(
		'access-control-allow-origin'   => '*',
		'access-control-allow-methods'  => 'GET',
		'access-control-allow-headers'  => 'Content-Type, If-None-Match, MCP-Protocol-Version',
		'access-control-expose-headers' => 'ETag',
		'allow'                         => 'GET, HEAD, OPTIONS',
		'content-security-policy'       => "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; sandbox",
	);

	/**
	 * A document's address. Under plain permalinks it is a REST route.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $path       A key of `TYPES`.
	 */
	public static function url( Connection $connection, string $path ): string {
		return $connection->home . ( self::has_own_paths() ? '/' : '/index.php?rest_route=/lintel/v1/' ) . $path;
	}

	/**
	 * Whether the web server is known to hand WordPress any path under the home URL.
	 */
	public static function has_own_paths(): bool {
		// This is WP_Rewrite::using_mod_rewrite_permalinks(), which does not exist yet when we answer.
		$structure = (string) get_option( 'permalink_structure' );
		return '' !== $structure && 0 !== strpos( ltrim( $structure, '/' ), 'index.php' );
	}

	/**
	 * Whether a document may be served: it must not expire even in a cache that keeps it.
	 *
	 * @param array{body: string, expires?: int} $document From the store.
	 */
	public static function is_valid( array $document ): bool {
		return time() + self::MAX_AGE < ( $document['expires'] ?? PHP_INT_MAX );
	}

	/**
	 * Answers with a document, unless the site has something of its own at that path.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $path       A key of `TYPES`.
	 */
	public static function serve( Connection $connection, string $path ): void {
		if ( in_array( $path, SharedPaths::PATHS, true ) && ! Request::is_rest_route() ) {
			SharedPaths::if_vacant( $path, static fn() => self::send( $connection, $path ) );
		} else {
			self::send( $connection, $path );
		}
	}

	/**
	 * Sends a document. It returns only if there is none.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $path       A key of `TYPES`.
	 */
	private static function send( Connection $connection, string $path ): void {
		$document = DocumentStore::current( $connection )['documents'][ $path ] ?? null;
		if ( ! $document ) {
			return;
		}
		$method = Request::server( 'REQUEST_METHOD' );
		if ( 'GET' !== $method && 'HEAD' !== $method ) {
			Response::send( 'OPTIONS' === $method ? 204 : 405, self::HEADERS );
		}
		if ( ! self::is_valid( $document ) ) {
			$problem = array(
				'code'    => 'expired',
				'message' => 'This document has expired and could not be renewed. Try again later.',
			);
			Response::json( 503, $problem, self::HEADERS + array( 'retry-after' => (string) Breaker::REST ) );
		}
		$hash    = md5( $document['body'] );
		$headers = self::HEADERS + array(
			'content-type'  => self::TYPES[ $path ],
			'cache-control' => 'public, max-age=' . self::MAX_AGE,
			'etag'          => "\"$hash\"",
			'link'          => Signposts::header( $connection ),
		);
		// Its quotes are left out of the match, as WordPress has slashed them once it has loaded.
		$known = Request::header( 'if-none-match' );
		if ( '*' === $known || false !== strpos( $known, $hash ) ) {
			Response::send( 304, $headers );
		}
		Response::send( 200, $headers, $document['body'] );
	}
}
