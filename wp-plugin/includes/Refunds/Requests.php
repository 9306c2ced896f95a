<?php
/**
 * What has become of refund requests.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Refunds;

use Lintel\Orders\Mandates;

/**
 * A request is a row among the mandates: "waiting", then "refunded" or "closed". Whatever is overdue
 * is done as it is read, and the edge reads every open one each minute.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Requests {
	public const ACTION = 'request_refund';

	/** How many of an order's closed requests an agent is shown. */
	private const SHOWN = 10;

	/**
	 * Runs a task while nothing else of Lintel's works on an order's refunds, after tidying them.
	 *
	 * @template T
	 * @param int          $order_id The order.
	 * @param callable():T $task     What to do.
	 * @return T|null Null if another request has the lock.
	 */
	public static function exclusively( int $order_id, callable $task ) {
		return Mandates::exclusively(
			"refunds of $order_id",
			static function () use ( $order_id, $task ) {
				// What this request read of the order before it had the lock may be out of date.
				if ( wp_cache_supports( 'flush_runtime' ) ) {
					wp_cache_flush_runtime();
				}
				array_map( array( self::class, 'tidy' ), Mandates::refunds_of( $order_id ) );
				return $task();
			}
		);
	}

	/**
	 * A request's state, in the shape of `RefundState` in shared/after-sale.ts.
	 *
	 * @param string $reference Its mandate.
	 * @return array<string, mixed>
	 */
	public static function read( string $reference ): array {
		$row = Mandates::find( $reference );
		if ( $row && self::is_overdue( $row ) ) {
			return self::exclusively( $row['order_id'], static fn(): array => self::state( Mandates::find( $reference ) ) ) ?? Mandates::BUSY;
		}
		return self::state( $row );
	}

	/**
	 * An order's requests: all that money has moved for or may, and the latest of the rest.
	 *
	 * @param int $order_id The order.
	 * @return array<array<string, mixed>>
	 */
	public static function of_order( int $order_id ): array {
		$read = static fn(): array => Mandates::refunds_of( $order_id );
		$rows = $read();
		if ( array_filter( $rows, array( self::class, 'is_overdue' ) ) ) {
			$rows = self::exclusively( $order_id, $read ) ?? $rows;
		}
		$spent  = array_filter( $rows, static fn( array $row ): bool => 'closed' === $row['state'] && ! isset( $row['details']['failures'] ) );
		$hidden = array_slice( $spent, 0, -self::SHOWN, true );
		return array_map( array( self::class, 'state' ), array_values( array_diff_key( $rows, $hidden ) ) );
	}

	/**
	 * The state that a row stands for.
	 *
	 * @param Row|null $row A request's, if there is one.
	 * @return array<string, mixed>
	 */
	public static function state( ?array $row ): array {
		return $row ? array(
			'id'        => (string) $row['id'],
			'state'     => $row['state'],
			'lapses_at' => $row['lapses'],
			'failures'  => count( $row['details']['failures'] ?? array() ),
		) + wp_array_slice_assoc( $row['details'], array( 'fingerprint', 'amount', 'repayment', 'code', 'message' ) ) : array( 'state' => 'unknown' );
	}

	/**
	 * Ends a request without a refund, and erases the shopper's reason.
	 *
	 * @param Row    $row     Its row.
	 * @param string $code    A stable code.
	 * @param string $message Why, for the agent.
	 * @return Row
	 */
	public static function close( array $row, string $code, string $message ): array {
		$row['state']   = 'closed';
		$row['details'] = compact( 'code', 'message' ) + wp_array_slice_assoc( $row['details'], array( 'action', 'fingerprint', 'amount', 'failures' ) );
		return Mandates::save( $row );
	}

	/**
	 * Whether a request has lapsed, or shows work that is under way or was cut off.
	 *
	 * @param Row $row Its row.
	 */
	private static function is_overdue( array $row ): bool {
		return 'waiting' === $row['state'] && ( isset( $row['details']['step'] ) || $row['lapses'] <= time() );
	}

	/**
	 * Finishes or undoes what a dead request left, and applies a lapse.
	 *
	 * @param Row $row A request, under its order's lock.
	 */
	private static function tidy( array $row ): void {
		if ( isset( $row['details']['step'] ) ) {
			$row = Payout::conclude( $row );
		}
		if ( self::is_overdue( $row ) ) {
			self::close( $row, 'approval_lapsed', 'The owner did not approve this refund in time.' );
		}
	}
}
