<?php
/**
 * Emails about agents' orders and refunds.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Plain;
use Lintel\Refunds\Failures;

/**
 * They are plain text, for whoever gets WooCommerce's new-order emails.
 *
 * @phpstan-import-type Row from Mandates
 */
final class OwnerMail {
	/**
	 * Tells the owner that a request waits. The shopper's details and reason stay in WordPress.
	 *
	 * @param Row $row The request.
	 */
	public static function announce( array $row ): void {
		$details = $row['details'];
		$total   = Plain::price( $details['total'] ?? $details['amount'], $details['currency'] );
		if ( Mandates::is_refund( $row ) ) {
			/* translators: %s: an amount of money */
			$subject = __( 'A refund of %s awaits your approval', 'lintel' );
			/* translators: 1: an agent's name, 2: an amount of money */
			$opening = __( '%1$s asks for a refund of %2$s.', 'lintel' );
		} else {
			/* translators: %s: an amount of money */
			$subject = __( 'An order for %s awaits your approval', 'lintel' );
			/* translators: 1: an agent's name, 2: an amount of money */
			$opening = __( '%1$s wants to place an order for %2$s:', 'lintel' );
		}
		$failures   = Mandates::is_refund( $row ) ? Failures::of_order( $row['order_id'] ) : array();
		$paragraphs = array(
			sprintf( $opening, $details['agent_name'], $total ),
			implode( "\n", array_map( static fn( array $line ): string => "{$line['quantity']} × {$line['name']}", $details['lines'] ) ),
			implode( "\n", array_map( static fn( array $failure ): string => Failures::describe( $failure, $details['currency'] ), $failures ) ),
			/* translators: %s: a date and time */
			sprintf( __( 'Approve or decline it by %s, or it lapses:', 'lintel' ), Plain::time( $row['lapses'] ) ),
			admin_url( 'admin.php?page=lintel#orders' ),
		);
		self::send( sprintf( $subject, $total ), $paragraphs );
	}

	/**
	 * Writes to the owner.
	 *
	 * @param string   $subject    Plain text.
	 * @param string[] $paragraphs Plain text. Empty ones are left out.
	 */
	public static function send( string $subject, array $paragraphs ): void {
		$to = get_option( 'woocommerce_new_order_settings' )['recipient'] ?? '';
		wp_mail( $to ? $to : get_option( 'admin_email' ), $subject, implode( "\n\n", array_filter( $paragraphs ) ) );
	}
}
