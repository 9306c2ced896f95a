<?php
/**
 * Makes a refund, once.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Refunds;

use Lintel\Connector\Refusal;
use Lintel\Orders\Access;
use Lintel\Orders\Mandates;
use Lintel\Orders\OwnerMail;
use Lintel\Plain;
use WC_Order;
use WC_Order_Refund;
use WC_Payment_Gateway;

/**
 * Each step is written to the request's row before it is taken, so whoever comes after a killed
 * worker knows how far it got:
 *
 * - "drafting": WooCommerce's record is incomplete, and no money has moved. It is undone.
 * - "manual": the record is whole, and the gateway has no part in it. It stands.
 * - "unconfirmed": the gateway may have been asked. It is never asked again, and the owner is told.
 * - "gateway": the gateway has said yes. It stands.
 *
 * A gateway that answers with an error leaves one of the Failures, and the request waits again.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Payout {
	/** Some gateways give a whole error page as their message. */
	private const MAX_MESSAGE = 500;

	/**
	 * Whether an order's gateway can send money back.
	 *
	 * @param WC_Order $order The order.
	 */
	public static function is_automatic( WC_Order $order ): bool {
		$gateway = wc_get_payment_gateway_by_order( $order );
		return $gateway instanceof WC_Payment_Gateway && $gateway->supports( 'refunds' ) && $gateway->can_refund_order( $order );
	}

	/**
	 * Refunds a waiting request. If that fails, it goes on waiting.
	 *
	 * @param Row      $row   The request, under its order's lock.
	 * @param WC_Order $order Its order.
	 * @return Row
	 * @throws Refusal If WooCommerce or the gateway refuses.
	 */
	public static function make( array $row, WC_Order $order ): array {
		$automatic = self::is_automatic( $order );
		// WooCommerce saves a refund before any hook can mark it as ours, so it is given an empty one.
		$draft = new WC_Order_Refund();
		$draft->set_parent_id( $order->get_id() );
		$id = $draft->save();
		if ( ! $id ) {
			throw self::failed( $row, $order, __( 'WooCommerce could not save the refund. Its log has the cause.', 'lintel' ) );
		}
		$reach = static function ( string $step ) use ( &$row, $id ): void {
			$row['details']['step']      = $step;
			$row['details']['refund_id'] = $id;
			Mandates::save( $row );
		};
		$reach( 'drafting' );

		$before_gateway = static function ( WC_Order_Refund $refund ) use ( $reach, $id, $automatic ): void {
			if ( $refund->get_id() === $id ) {
				$refund->save();
				$reach( $automatic ? 'unconfirmed' : 'manual' );
			}
		};
		$after_gateway  = static function ( WC_Order_Refund $refund ) use ( $reach, $id ): void {
			if ( $refund->get_id() === $id && $refund->get_refunded_payment() ) {
				$reach( 'gateway' );
			}
		};
		add_action( 'woocommerce_create_refund', $before_gateway, PHP_INT_MAX );
		add_action( 'woocommerce_before_order_refund_object_save', $after_gateway, PHP_INT_MIN );
		$result = wc_create_refund(
			array(
				'refund_id'      => $id,
				'order_id'       => $order->get_id(),
				'reason'         => esc_html( $row['details']['reason'] ),
				'refund_payment' => $automatic,
			) + wp_array_slice_assoc( $row['details'], array( 'amount', 'line_items' ) )
		);
		remove_action( 'woocommerce_create_refund', $before_gateway, PHP_INT_MAX );
		remove_action( 'woocommerce_before_order_refund_object_save', $after_gateway, PHP_INT_MIN );

		if ( ! is_wp_error( $result ) || 'gateway' === $row['details']['step'] ) {
			return self::finish( $row );
		}
		$message = mb_substr( Plain::text( $result->get_error_message() ), 0, self::MAX_MESSAGE );
		if ( 'unconfirmed' !== $row['details']['step'] ) {
			/* translators: %s: an error message */
			throw self::failed( self::undo( $row ), $order, sprintf( __( 'The refund failed: %s', 'lintel' ), $message ) );
		}
		$failure = array(
			'at'      => time(),
			'amount'  => $row['details']['amount'],
			'message' => $message,
		);

		$row['details']['failures'][] = $failure;
		throw self::failed( self::undo( $row ), $order, Failures::describe( $failure, $order->get_currency() ) );
	}

	/**
	 * Settles what a killed worker left, without asking the gateway for anything.
	 *
	 * @param Row $row A request that has a step, under its order's lock.
	 * @return Row
	 */
	public static function conclude( array $row ): array {
		$step = $row['details']['step'];
		if ( 'drafting' === $step || ( 'manual' === $step && ! self::record( $row ) ) ) {
			$row = self::undo( $row );
			if ( $row['details']['unasked'] ) {
				OwnerMail::announce( $row );
			}
			return $row;
		}
		$refund = self::record( $row );
		if ( $refund && 'gateway' === $step ) {
			$refund->set_refunded_payment( true );
			$refund->save();
		}
		$order = Access::placed( $row['order_id'] );
		if ( $order && 'unconfirmed' !== $step && Amounts::units( $order->get_remaining_refund_amount() ) <= 0 ) {
			$order->update_status( 'refunded' );
		}
		return self::finish( $row );
	}

	/**
	 * An order's status for an agent. WooCommerce says "refunded" once its records add up, even if
	 * one of them is still to be paid by hand, or is unconfirmed.
	 *
	 * @param WC_Order $order The order.
	 */
	public static function order_status( WC_Order $order ): string {
		foreach ( $order->has_status( 'refunded' ) ? Mandates::refunds_of( $order->get_id() ) : array() as $row ) {
			$repayment = $row['details']['repayment'] ?? $row['details']['step'] ?? '';
			if ( in_array( $repayment, array( 'manual', 'unconfirmed' ), true ) && self::record( $row ) ) {
				return 'refund_approved';
			}
		}
		return $order->get_status();
	}

	/**
	 * WooCommerce's record of a request's refund.
	 *
	 * @param Row $row The request.
	 */
	private static function record( array $row ): ?WC_Order_Refund {
		$refund = wc_get_order( $row['details']['refund_id'] );
		return $refund instanceof WC_Order_Refund ? $refund : null;
	}

	/**
	 * Tells the owner that a request still waits, and gives the refusal to throw.
	 *
	 * @param Row      $row   The request.
	 * @param WC_Order $order Its order.
	 * @param string   $text  What went wrong, as plain text.
	 */
	private static function failed( array $row, WC_Order $order, string $text ): Refusal {
		$order->add_order_note( esc_html( $text ) );
		OwnerMail::announce( $row );
		return new Refusal( 'refund_failed', $text );
	}

	/**
	 * Puts a request back in the queue.
	 *
	 * @param Row $row The request.
	 * @return Row
	 */
	private static function undo( array $row ): array {
		$refund = self::record( $row );
		if ( $refund ) {
			$refund->delete( true );
		}
		unset( $row['details']['step'], $row['details']['refund_id'] );
		return Mandates::save( $row );
	}

	/**
	 * Tells the owner, and then ends the request: a message may come twice, but is never lost.
	 *
	 * @param Row $row The request.
	 * @return Row
	 */
	private static function finish( array $row ): array {
		$details = $row['details'];
		Notices::refunded( $row, $details['step'], (bool) self::record( $row ) );
		$row['state']   = 'refunded';
		$row['details'] = array( 'repayment' => $details['step'] ) + wp_array_slice_assoc( $details, array( 'action', 'fingerprint', 'mandate', 'agent', 'amount', 'refund_id', 'failures' ) );
		return Mandates::save( $row );
	}
}
