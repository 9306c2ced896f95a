<?php
/**
 * The shop's copy of its discovery documents.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Agents;

use Lintel\Connection;
use Lintel\Edge\Breaker;
use Lintel\Edge\Client;

/**
 * The edge writes them. The last good ones are kept, for while the edge is down.
 *
 * @phpstan-type Document array{body: string, expires?: int}
 * @phpstan-type Copy array{fetched: int, documents: array<string, Document>, llms_lines: string}
 */
final class DocumentStore {
	private const OPTION = 'lintel_documents';

	/** Seconds. */
	private const FRESH_FOR = 60;

	private const NONE = array(
		'fetched'    => 0,
		'documents'  => array(),
		'llms_lines' => '',
	);

	/**
	 * The copy, refreshed first if it is old.
	 *
	 * @param Connection $connection This site's connection.
	 * @return Copy
	 */
	public static function current( Connection $connection ): array {
		$stored = self::stored();
		$is_old = ! $stored['documents'] || time() - $stored['fetched'] >= self::FRESH_FOR;
		return $is_old && Breaker::allows() ? self::refresh( $connection ) : $stored;
	}

	/**
	 * Fetches the documents anew. An edge that no longer serves this site leaves it with none.
	 *
	 * @param Connection $connection This site's connection.
	 * @return Copy
	 */
	public static function refresh( Connection $connection ): array {
		$reply = Client::call( $connection, 'documents', array(), Client::BRIEF );
		if ( is_wp_error( $reply ) ) {
			$disowned = in_array( $reply->get_error_code(), array( 'bad_signature', 'unverified' ), true );
			$reply    = $disowned ? self::NONE : self::stored();
		}
		// JSON is ASCII, so a database that cannot store an emoji still keeps the signed bytes.
		$stored = array(
			'format'  => 1,
			'fetched' => time(),
			'json'    => wp_json_encode( wp_array_slice_assoc( $reply, array( 'documents', 'llms_lines' ) ) ),
		);
		update_option( self::OPTION, $stored, false );
		return self::stored();
	}

	/**
	 * What `refresh` last stored.
	 *
	 * @return Copy
	 */
	private static function stored(): array {
		$stored = get_option( self::OPTION );
		if ( ! $stored ) {
			return self::NONE;
		}
		$reply = json_decode( $stored['json'], true );
		return array(
			'fetched'    => $stored['fetched'],
			'documents'  => $reply['documents'],
			'llms_lines' => $reply['llms_lines'],
		);
	}
}
