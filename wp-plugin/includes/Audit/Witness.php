<?php
/**
 * The shop's own memory of its audit log.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Audit;

use Lintel\Connection;
use Lintel\Edge\Breaker;
use Lintel\Edge\Client;
use WP_Error;

/**
 * Keeps the latest head that it saw. A log that no longer passes through it has been rewritten.
 *
 * @phpstan-type Head array{seq: int, hash: string}
 */
final class Witness {
	private const SEEN = 'lintel_audit_head';

	/** Apart from the head, so that no later or concurrent look can clear it. */
	private const REWRITTEN = 'lintel_audit_rewritten';

	/** Seconds: a little under the time between the edge's regular calls. */
	private const LOOK_EVERY = 240;

	/**
	 * Looks, unless that was done lately.
	 *
	 * @param Connection $connection This site's connection.
	 */
	public static function look_if_due( Connection $connection ): void {
		$checked = (int) strtotime( self::seen()['checked_at'] ?? '' );
		if ( time() - $checked >= self::LOOK_EVERY && Breaker::allows() ) {
			self::look( $connection, Client::BRIEF );
		}
	}

	/**
	 * Holds the log against the head seen last, and moves on to its present head.
	 *
	 * @param Connection $connection This site's connection.
	 * @param int        $timeout    Seconds to wait.
	 */
	public static function look( Connection $connection, int $timeout = Client::PATIENT ): ?WP_Error {
		$seen  = self::seen()['head'];
		$reply = Client::call( $connection, 'audit-check', array( 'seen' => $seen ), $timeout );
		if ( is_wp_error( $reply ) ) {
			return $reply;
		}
		$now       = gmdate( 'Y-m-d\TH:i:s\Z' );
		$rewritten = $seen && ( 'rewritten' === $reply['status'] || self::contradicts( $reply['head'], $seen ) );
		if ( $rewritten ) {
			$finding = array(
				'format'     => 1,
				'seen'       => $seen,
				'noticed_at' => $now,
			);
			add_option( self::REWRITTEN, $finding, '', false );
		}
		$latest = array(
			'format'     => 1,
			'status'     => 'pruned' === $reply['status'] ? 'pruned' : 'intact',
			'head'       => $reply['head'],
			'checked_at' => $now,
		);
		update_option( self::SEEN, $latest, false );
		return null;
	}

	/**
	 * What is known, as `AuditCheck` of shared/audit.ts.
	 *
	 * @return array<string, mixed>
	 */
	public static function report(): array {
		$seen    = self::seen();
		$finding = get_option( self::REWRITTEN );
		return array(
			'status'     => $finding ? 'rewritten' : $seen['status'],
			'head'       => $seen['head'],
			'checked_at' => $seen['checked_at'],
			'rewritten'  => $finding ? wp_array_slice_assoc( $finding, array( 'seen', 'noticed_at' ) ) : null,
		);
	}

	/**
	 * The owner accepts the log as it now is.
	 */
	public static function dismiss(): void {
		delete_option( self::REWRITTEN );
	}

	/**
	 * Whether a head cannot follow an earlier one, whatever the edge says of it.
	 *
	 * @param Head|null $head The present head.
	 * @param Head      $seen The earlier one.
	 */
	private static function contradicts( ?array $head, array $seen ): bool {
		return ! $head || $head['seq'] < $seen['seq'] || ( $head['seq'] === $seen['seq'] && $head['hash'] !== $seen['hash'] );
	}

	/**
	 * What `look` last stored.
	 *
	 * @return array{status: string, head: Head|null, checked_at: string|null}
	 */
	private static function seen(): array {
		$nothing = array(
			'status'     => 'intact',
			'head'       => null,
			'checked_at' => null,
		);
		return get_option( self::SEEN, $nothing );
	}
}
