<?php
/**
 * The owner's decision on a request in the queue.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Connection;
use Lintel\Connector\Operations;
use Lintel\Connector\Refusal;
use Lintel\Connector\Shopper;
use Lintel\Edge\Client;
use Lintel\Refunds\Refunding;
use Lintel\Refunds\Requests;

/**
 * Each is made under the request's lock, so two clicks never act twice.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Approvals {
	/**
	 * Makes a waiting refund, or a waiting order at today's price. If it cannot, it goes on waiting.
	 *
	 * @param Connection $connection This site's connection.
	 * @param int        $id         Its row.
	 * @param int        $checked    For a refund, how many failures the owner has looked up.
	 * @return Row
	 * @throws Refusal If it cannot be made now.
	 */
	public static function approve( Connection $connection, int $id, int $checked ): array {
		$row = self::decide(
			$id,
			static function ( array $row ) use ( $connection, $checked ): array {
				if ( Mandates::is_refund( $row ) ) {
					return Refunding::approve( $connection, $row, $checked );
				}
				Operations::require_skill( 'place_order' );
				return Checkout::finish( Shopper::with_empty_cart( static fn(): array => self::place( $connection, $row ) ) );
			}
		);
		if ( ! in_array( $row['state'], array( 'ordered', 'refunded' ), true ) ) {
			throw new Refusal( 'order_refused', __( 'WooCommerce could not save the order. Its log has the cause.', 'lintel' ) );
		}
		if ( 'ordered' === $row['state'] ) {
			PayLink::announce( $row['order_id'] );
		}
		return $row;
	}

	/**
	 * Declines a waiting request.
	 *
	 * @param int $id Its row.
	 */
	public static function decline( int $id ): void {
		self::decide(
			$id,
			static fn( array $row ): array => Mandates::is_refund( $row )
				? Requests::close( $row, 'approval_declined', 'The owner declined this refund.' )
				: Mandates::close( $row, 'approval_declined', 'The owner declined this order.' )
		);
	}

	/**
	 * Acts on a request if it still waits, and no one else is acting on it.
	 *
	 * @param int               $id     Its row.
	 * @param callable(Row):Row $action What to do.
	 * @return Row
	 * @throws Refusal If it does not wait.
	 */
	private static function decide( int $id, callable $action ): array {
		ignore_user_abort( true );
		Nudge::send_later();
		$found = Mandates::by_id( $id );
		if ( ! $found ) {
			throw new Refusal( 'not_waiting', __( 'There is no such request.', 'lintel' ) );
		}
		$decided = Mandates::is_refund( $found )
			? Requests::exclusively( $found['order_id'], static fn(): array => $action( self::still_waiting( Mandates::by_id( $id ) ) ) )
			: Mandates::exclusively( $found['reference'], static fn(): array => $action( self::still_waiting( Standing::tidy( $found['reference'] ) ) ) );
		if ( ! $decided ) {
			throw new Refusal( 'busy', __( 'This request is being worked on. Try again in a moment.', 'lintel' ) );
		}
		return $decided;
	}

	/**
	 * A request that has yet to be decided.
	 *
	 * @param Row|null $row Its row, under its lock.
	 * @return Row
	 * @throws Refusal If it does not wait.
	 */
	private static function still_waiting( ?array $row ): array {
		if ( ! $row || 'waiting' !== $row['state'] ) {
			throw new Refusal( 'not_waiting', __( 'This request has already been approved or declined, or has lapsed.', 'lintel' ) );
		}
		return $row;
	}

	/**
	 * Prices a request again in an empty cart, and orders it if the edge agrees.
	 *
	 * @param Connection $connection This site's connection.
	 * @param Row        $row        The request, under its lock.
	 * @return Row
	 */
	private static function place( Connection $connection, array $row ): array {
		$name = Ordering::trusted_name( $row['details']['agent'] );
		Checkout::prepare( $row['details']['basket'] );
		$appraisal = Ordering::appraise_cart();
		self::clear_with_edge( $connection, $row, $appraisal );
		return Checkout::place( $row, wp_array_slice_assoc( $appraisal['facts'], array( 'total', 'currency' ) ), $name );
	}

	/**
	 * Has the edge check the mandate's amount and the guardrails again. It calls nobody back.
	 *
	 * @param Connection           $connection This site's connection.
	 * @param Row                  $row        The request.
	 * @param array<string, mixed> $appraisal  Its price today.
	 * @throws Refusal If the order may not be made.
	 */
	private static function clear_with_edge( Connection $connection, array $row, array $appraisal ): void {
		$answer = Client::call( $connection, 'orders/approve', $appraisal + wp_array_slice_assoc( $row['details'], array( 'mandate', 'reasons' ) ) );
		if ( is_wp_error( $answer ) ) {
			throw new Refusal( (string) $answer->get_error_code(), $answer->get_error_message() );
		}
		if ( $answer['rejected_by'] ) {
			/* translators: %s: the names of guardrails */
			throw new Refusal( 'guardrail_rejected', sprintf( __( 'Your guardrails now reject this order (%s).', 'lintel' ), implode( ', ', $answer['rejected_by'] ) ) );
		}
		if ( ! $answer['admitted'] ) {
			$row['details']['reasons'] = $answer['reasons'];
			Mandates::save( $row );
			throw new Refusal( 'new_reasons', __( 'This order is now outside another of your guardrails. Look at it again before you approve it.', 'lintel' ) );
		}
	}
}
