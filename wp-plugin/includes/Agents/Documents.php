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
use Lintel\Edge\Client;
use Lintel\Http\Request;
use Lintel\Http\Response;

/**
 * The edge writes them. The last good ones are kept, and served while the edge is down.
 *
 * @phpstan-type Document array{type: string, body: string}
 */
final class Documents {
	public const OPTION = 'lintel_documents';
	public const PATHS  = array( '.well-known/mcp/server-card.json', 'mcp/server-card' );

	/** Seconds. */
	private const FRESH_FOR = 60;

	private const HEADERS = array(
		'access-control-allow-origin'   => '*',
		'access-control-allow-methods'  => 'GET',
		'access-control-allow-headers'  => 'Content-Type, If-None-Match',
		'access-control-expose-headers' => 'ETag',
		'allow'                         => 'GET, HEAD, OPTIONS',
	);

	/**
	 * Answers with a document, if there is one for the path.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $path       One of `PATHS`.
	 */
	public static function serve( Connection $connection, string $path ): void {
		$document = self::current( $connection )[ $path ] ?? null;
		if ( ! $document ) {
			return;
		}
		$method = Request::server( 'REQUEST_METHOD' );
		if ( 'GET' !== $method && 'HEAD' !== $method ) {
			Response::send( 'OPTIONS' === $method ? 204 : 405, self::HEADERS );
		}
		$etag    = '"' . md5( $document['body'] ) . '"';
		$headers = self::HEADERS + array(
			'content-type'  => $document['type'],
			'cache-control' => 'public, max-age=300',
			'etag'          => $etag,
		);
		if ( false !== strpos( Request::header( 'if-none-match' ), $etag ) ) {
			Response::send( 304, $headers );
		}
		Response::send( 200, $headers, $document['body'] );
	}

	/**
	 * Fetches the documents anew. An edge that no longer serves this site leaves it with none.
	 *
	 * @param Connection $connection This site's connection.
	 */
	public static function refresh( Connection $connection ): void {
		$documents = Client::call( $connection, 'documents', array(), Client::BRIEF );
		if ( is_wp_error( $documents ) ) {
			$disowned  = in_array( $documents->get_error_code(), array( 'bad_signature', 'unverified' ), true );
			$documents = $disowned ? array() : self::stored()['documents'];
		}
		$stored = array(
			'format'    => 1,
			'fetched'   => time(),
			'documents' => $documents,
		);
		update_option( self::OPTION, $stored, false );
	}

	/**
	 * The documents by path, refreshed first if they are old.
	 *
	 * @param Connection $connection This site's connection.
	 * @return array<string, Document>
	 */
	private static function current( Connection $connection ): array {
		$stored = self::stored();
		if ( ( ! $stored['documents'] || time() - $stored['fetched'] >= self::FRESH_FOR ) && Breaker::allows() ) {
			self::refresh( $connection );
		}
		return self::stored()['documents'];
	}

	/**
	 * What `refresh` last stored.
	 *
	 * @return array{fetched: int, documents: array<string, Document>}
	 */
	private static function stored(): array {
		$none = array(
			'fetched'   => 0,
			'documents' => array(),
		);
		return get_option( self::OPTION, $none );
	}
}
