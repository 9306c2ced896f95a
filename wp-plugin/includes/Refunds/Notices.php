<?php
/**
 * What the owner is told of a refund.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Refunds;

use Lintel\Orders\Access;
use Lintel\Orders\Mandates;
use Lintel\Orders\OwnerMail;
use Lintel\Plain;

/**
 * Every refund leaves a private note on its order. One that leaves the owner work is also emailed.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Notices {
	/**
	 * Tells of a refund that has been made.
	 *
	 * @param Row    $row       The request.
	 * @param string $repayment In the terms of `Repayment` in shared/after-sale.ts.
	 * @param bool   $recorded  Whether WooCommerce has its record. It deletes that if an extension fails.
	 */
	public static function refunded( array $row, string $repayment, bool $recorded ): void {
		$order = Access::placed( $row['order_id'] );
		if ( ! $order ) {
			return;
		}
		$texts = array(
			/* translators: 1: an amount of money, 2: an agent's name */
			'gateway'     => __( 'The payment gateway has refunded %1$s, as %2$s asked.', 'lintel' ),
			/* translators: 1: an amount of money, 2: an agent's name */
			'manual'      => __( 'Pay %1$s back to the customer yourself. The refund that %2$s asked for is recorded, but this order’s payment method cannot send money back.', 'lintel' ),
			/* translators: 1: an amount of money, 2: an agent's name */
			'unconfirmed' => __( 'The refund of %1$s that %2$s asked for was cut off while the payment gateway was being asked. Look at the gateway’s dashboard. If the money was not sent, delete this refund from the order and make it again there.', 'lintel' ),
		);
		$price = Plain::price( $row['details']['amount'], $order->get_currency() );
		$text  = sprintf( $texts[ $repayment ], $price, $row['details']['agent_name'] );
		if ( ! $recorded ) {
			$text .= ' ' . __( 'WooCommerce has no record of it. If the money was sent, enter it as a manual refund.', 'lintel' );
		}
		$order->add_order_note( esc_html( $text ) );
		if ( 'gateway' !== $repayment || ! $recorded ) {
			/* translators: %s: an order's number */
			OwnerMail::send( sprintf( __( 'A refund on order %s needs you', 'lintel' ), $order->get_order_number() ), array( $text, $order->get_edit_order_url() ) );
		}
	}
}
