<?php
/**
 * Refunds that a gateway was asked for, and did not confirm.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Refunds;

use Lintel\Connector\Refusal;
use Lintel\Orders\Mandates;
use Lintel\Plain;

/**
 * WooCommerce reports a refusal and a timeout alike, and after a timeout the money may have gone.
 * So a failure stays on its request's row for good, and bears on every later refund of that order.
 *
 * @phpstan-type Failure array{at: int, amount: string, message: string}
 */
final class Failures {
	/**
	 * Those of all an order's requests.
	 *
	 * @param int $order_id The order.
	 * @return Failure[]
	 */
	public static function of_order( int $order_id ): array {
		return array_merge( array(), ...array_column( array_column( Mandates::refunds_of( $order_id ), 'details' ), 'failures' ) );
	}

	/**
	 * Whether a gateway may have sent money for an order without saying so.
	 *
	 * @param int $order_id The order.
	 */
	public static function leave_doubt( int $order_id ): bool {
		$is_doubtful = static fn( array $row ): bool => isset( $row['details']['failures'] ) || 'unconfirmed' === ( $row['details']['repayment'] ?? '' );
		return (bool) array_filter( Mandates::refunds_of( $order_id ), $is_doubtful );
	}

	/**
	 * Stops an approval that does not answer for every failure. The owner confirms a number of them,
	 * so that a second click or an old screen cannot vouch for one that came later.
	 *
	 * @param int $order_id The order, under its lock.
	 * @param int $checked  How many the owner has looked up at the gateway.
	 * @throws Refusal If that is not how many there are.
	 */
	public static function require_checked( int $order_id, int $checked ): void {
		if ( count( self::of_order( $order_id ) ) !== $checked ) {
			throw new Refusal( 'check_gateway', __( 'A refund of this order failed, and its money may have been sent all the same. Look at the gateway’s dashboard, and confirm that you have.', 'lintel' ) );
		}
	}

	/**
	 * A failure as plain text for the owner.
	 *
	 * @param Failure $failure  The failure.
	 * @param string  $currency Its order's.
	 */
	public static function describe( array $failure, string $currency ): string {
		return sprintf(
			/* translators: 1: an amount of money, 2: a date and time, 3: an error message */
			__( 'A refund of %1$s failed at the payment gateway on %2$s (%3$s). The money may have been sent all the same. Look at the gateway’s dashboard before you refund this order again.', 'lintel' ),
			Plain::price( $failure['amount'], $currency ),
			Plain::time( $failure['at'] ),
			$failure['message']
		);
	}
}
