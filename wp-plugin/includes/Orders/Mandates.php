<?php
/**
 * The table of mandates that the shop has seen.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Catalog\Database;
use Lintel\Tables;

// phpcs:disable WordPress.DB.DirectDatabaseQuery -- The plugin's own table, which must not be cached.

/**
 * A mandate's row is written before its order, and its reference is unique: that is what makes a
 * mandate order once. It is "placing" or "waiting", and ends as "ordered" or "closed".
 * A refund's mandate is kept here too, in the states of Refunds\Requests.
 *
 * @phpstan-type Row array{id: int, reference: string, state: string, order_id: int, created: int, lapses: int, details: array<string, mixed>}
 */
final class Mandates {
	/** What the edge is told of a mandate while another request has its lock. */
	public const BUSY = array( 'state' => 'busy' );

	/** Longer than the edge answers for any mandate. */
	private const KEEP_CLOSED = 60 * DAY_IN_SECONDS;

	/**
	 * Runs a task while no other request works on a mandate. It never waits, and the database ends
	 * the lock with the request, so unfinished work found under it is a dead request's.
	 *
	 * @template T
	 * @param string       $reference The mandate.
	 * @param callable():T $task      What to do.
	 * @return T|null Null if another request has the lock.
	 */
	public static function exclusively( string $reference, callable $task ) {
		global $wpdb;
		// Lock names are shared by every database on the server.
		$lock = 'lintel_' . sha1( get_option( 'home' ) . " $reference" );
		if ( ! Database::rows( $wpdb->prepare( 'SELECT GET_LOCK(%s, 0)', $lock ) )[0][0] ) {
			return null;
		}
		try {
			return $task();
		} finally {
			$wpdb->query( $wpdb->prepare( 'SELECT RELEASE_LOCK(%s)', $lock ) );
		}
	}

	/**
	 * A mandate's row.
	 *
	 * @param string $reference The mandate.
	 * @return Row|null
	 */
	public static function find( string $reference ): ?array {
		return self::where( 'reference = %s', $reference )[0] ?? null;
	}

	/**
	 * A row by its id.
	 *
	 * @param int $id The row's.
	 * @return Row|null
	 */
	public static function by_id( int $id ): ?array {
		return self::where( 'id = %d', $id )[0] ?? null;
	}

	/**
	 * The refund requests of an order, oldest first.
	 *
	 * @param int $order_id The order.
	 * @return Row[]
	 */
	public static function refunds_of( int $order_id ): array {
		return array_values( array_filter( self::where( 'order_id = %d', $order_id ), array( self::class, 'is_refund' ) ) );
	}

	/**
	 * Whether a mandate asks for a refund.
	 *
	 * @param Row $row Its row.
	 */
	public static function is_refund( array $row ): bool {
		return 'request_refund' === ( $row['details']['action'] ?? '' );
	}

	/**
	 * Those that wait for the owner, oldest first. A lapse is a matter of time, and needs no job.
	 *
	 * @return Row[]
	 */
	public static function waiting(): array {
		return self::where( "state = 'waiting' AND lapses > %d", time() );
	}

	/**
	 * How many wait for the owner.
	 */
	public static function count_waiting(): int {
		global $wpdb;
		return (int) $wpdb->get_var( $wpdb->prepare( "SELECT COUNT(*) FROM %i WHERE state = 'waiting' AND lapses > %d", Tables::name( 'mandates' ), time() ) );
	}

	/**
	 * Adds a row.
	 *
	 * @param string               $reference The mandate.
	 * @param string               $state     Its first state.
	 * @param array<string, mixed> $details   What is kept with it.
	 * @param int                  $lapses    When it stops waiting, in Unix seconds.
	 * @param int                  $order_id  The order that a refund is asked of.
	 * @return Row
	 */
	public static function add( string $reference, string $state, array $details, int $lapses = 0, int $order_id = 0 ): array {
		global $wpdb;
		// A refund that failed at the gateway may have been paid, so its row is never forgotten.
		$wpdb->query( $wpdb->prepare( "DELETE FROM %i WHERE state = 'closed' AND created < %d AND details NOT LIKE %s", Tables::name( 'mandates' ), time() - self::KEEP_CLOSED, '%"failures":%' ) );
		$row = compact( 'reference', 'state', 'details', 'lapses', 'order_id' ) + array( 'created' => time() );
		Database::require_success( $wpdb->insert( Tables::name( 'mandates' ), self::stored( $row ) ) );
		return array( 'id' => (int) $wpdb->insert_id ) + $row;
	}

	/**
	 * Writes a row back.
	 *
	 * @param Row $row The row as it is to be.
	 * @return Row
	 */
	public static function save( array $row ): array {
		global $wpdb;
		Database::require_success( $wpdb->update( Tables::name( 'mandates' ), self::stored( $row ), array( 'id' => $row['id'] ) ) );
		return $row;
	}

	/**
	 * Ends a mandate without an order, and erases the shopper's details.
	 *
	 * @param Row    $row     Its row.
	 * @param string $code    A stable code.
	 * @param string $message Why, for the agent.
	 * @return Row
	 */
	public static function close( array $row, string $code, string $message ): array {
		$row['state']   = 'closed';
		$row['details'] = compact( 'code', 'message' );
		return self::save( $row );
	}

	/**
	 * Forgets a mandate, so that it can be sent again.
	 *
	 * @param Row $row Its row.
	 */
	public static function remove( array $row ): void {
		global $wpdb;
		Database::require_success( $wpdb->delete( Tables::name( 'mandates' ), array( 'id' => $row['id'] ) ) );
	}

	/**
	 * The rows that meet a condition.
	 *
	 * @param literal-string $condition With one placeholder.
	 * @param int|string     $value     Its value.
	 * @return Row[]
	 */
	private static function where( string $condition, $value ): array {
		global $wpdb;
		// phpcs:ignore WordPress.DB.PreparedSQL -- The conditions are constants.
		$sql = $wpdb->prepare( "SELECT id, reference, state, order_id, created, lapses, details FROM %i WHERE $condition ORDER BY id", Tables::name( 'mandates' ), $value );
		return array_map(
			static fn( array $columns ): array => array(
				'id'        => (int) $columns[0],
				'reference' => $columns[1],
				'state'     => $columns[2],
				'order_id'  => (int) $columns[3],
				'created'   => (int) $columns[4],
				'lapses'    => (int) $columns[5],
				'details'   => json_decode( $columns[6], true ),
			),
			Database::rows( $sql )
		);
	}

	/**
	 * A row as the table holds it.
	 *
	 * @param array<string, mixed> $row The row.
	 * @return array<string, mixed>
	 */
	private static function stored( array $row ): array {
		return array( 'details' => wp_json_encode( array( 'format' => 1 ) + $row['details'] ) ) + $row;
	}
}
