<?php
/**
 * What the edge sees.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health;

use Lintel\Connection;
use Lintel\Edge\Client;
use WP_Error;

/**
 * Reads `OutsideView` of edge/health/checkup.ts. The reading is itself a test of the way to the edge.
 *
 * @phpstan-type Finding array{id: string, code: string, detail?: string}
 * @phpstan-type View array{running: bool, checked_at: int|null, reached_at: int|null, findings: Finding[]}
 */
final class Outside {
	/**
	 * Asks the edge.
	 *
	 * @param Connection $connection This site's connection.
	 * @return View
	 */
	public static function view( Connection $connection ): array {
		$reply  = Client::call( $connection, 'health/read', array(), Client::BRIEF );
		$failed = is_wp_error( $reply );
		$edge   = array(
			'id'     => 'edge',
			'code'   => $failed ? self::code_of( $reply ) : 'ok',
			'detail' => $failed ? "{$connection->edge}: {$reply->get_error_message()}" : '',
		);
		return array(
			'running'    => ! $failed && $reply['running'],
			'checked_at' => $failed ? null : $reply['checked_at'],
			'reached_at' => $failed ? null : $reply['reached_at'],
			'findings'   => array_merge( array( $edge ), $failed ? array() : $reply['findings'] ),
		);
	}

	/**
	 * Why the edge could not be asked.
	 *
	 * @param WP_Error $error The failure.
	 */
	private static function code_of( WP_Error $error ): string {
		if ( Client::was_blocked( $error ) ) {
			return 'outgoing_blocked';
		}
		$refusals = array(
			'stale_signature' => 'wrong_clock',
			'bad_signature'   => 'disowned',
		);
		return $refusals[ $error->get_error_code() ] ?? 'edge_unreachable';
	}
}
