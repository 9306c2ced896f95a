<?php
/**
 * The `refund` operation, and the owner's decision on it.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Refunds;

use Lintel\Connection;
use Lintel\Connector\Input;
use Lintel\Connector\Operations;
use Lintel\Connector\Refusal;
use Lintel\Connector\Shape;
use Lintel\Edge\Client;
use Lintel\Orders\Access;
use Lintel\Orders\Mandates;
use Lintel\Orders\Ordering;
use Lintel\Orders\OwnerMail;
use Lintel\Orders\Payment;
use Lintel\Orders\Queue;
use Lintel\Plain;
use Lintel\Settings;
use WC_Order;

/**
 * Only the shop knows what was paid and refunded, so it judges a request itself, under a lock.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Refunding {
	/** So that one order cannot fill the owner's queue and inbox. */
	private const MAX_WAITING = 5;

	/**
	 * Queues or makes a mandate's refund, unless it has been seen before.
	 *
	 * @param Input $input The operation's.
	 * @return array<string, mixed>
	 * @throws Refusal If the caller has no access to the order.
	 */
	public static function request( Input $input ): array {
		ignore_user_abort( true );
		$reference = $input->string( 'reference', Shape::REFUND_REFERENCE );
		$id        = (int) $input->string( 'order' );
		if ( ! Access::order( $input->object( 'access' ), 'orders:refund', $id ) ) {
			throw new Refusal( 'no_consent', 'The caller has no access to this order.' );
		}
		if ( Mandates::find( $reference ) ) {
			return Requests::read( $reference );
		}
		$begin = static fn(): array => Requests::state( Mandates::find( $reference ) ?? self::begin( $input, new WC_Order( $id ) ) );
		return Requests::exclusively( $id, $begin ) ?? Mandates::BUSY;
	}

	/**
	 * Makes a waiting refund, if it can still be had and the edge has put the approval on record.
	 *
	 * @param Connection $connection This site's connection.
	 * @param Row        $row        The request, under its order's lock.
	 * @param int        $checked    How many of the order's failures the owner has looked up.
	 * @return Row
	 * @throws Refusal If it cannot be made now.
	 */
	public static function approve( Connection $connection, array $row, int $checked ): array {
		Operations::require_skill( Requests::ACTION );
		Ordering::trusted_name( $row['details']['agent'] );
		$order = Access::placed( $row['order_id'] );
		if ( ! $order ) {
			throw new Refusal( 'order_deleted', __( 'This order has been deleted.', 'lintel' ) );
		}
		Failures::require_checked( $row['order_id'], $checked );
		// The owner may have refunded some of it by hand since. What they approve is the amount shown.
		Amounts::price( $order, $row['details']['ask'], array() );
		Amounts::price( $order, wp_array_slice_assoc( $row['details'], array( 'amount' ) ), array() );

		$answer = Client::call( $connection, 'refunds/approve', array( 'reference' => $row['reference'] ) );
		if ( is_wp_error( $answer ) ) {
			throw new Refusal( (string) $answer->get_error_code(), $answer->get_error_message() );
		}
		$row['details']['unasked'] = false;
		return Payout::make( $row, $order );
	}

	/**
	 * What the queue shows of a request, beyond what it shows of an order.
	 *
	 * @param Row $row The request.
	 * @return array<string, mixed>
	 */
	public static function for_queue( array $row ): array {
		$order = Access::placed( $row['order_id'] );
		return array(
			'kind'     => 'refund',
			'reasons'  => array(),
			'total'    => $row['details']['amount'],
			'reason'   => $row['details']['reason'],
			'failures' => array_map( static fn( array $failure ): array => array( 'at' => gmdate( 'c', $failure['at'] ) ) + $failure, Failures::of_order( $row['order_id'] ) ),
			'customer' => array(
				'name'    => $order ? $order->get_formatted_billing_full_name() : '',
				'email'   => $order ? $order->get_billing_email() : '',
				'address' => '',
			),
			'order'    => $order ? Queue::link( $order ) + array(
				'refundable' => Amounts::decimal( Amounts::left( $order, array() ) ),
				'repayment'  => Payout::is_automatic( $order ) ? 'gateway' : 'manual',
			) : null,
		);
	}

	/**
	 * Acts on a new mandate. A refusal is written down, so every try with it gets the same answer.
	 *
	 * @param Input    $input The operation's.
	 * @param WC_Order $order The order, under its lock.
	 * @return Row
	 * @throws Refusal If the database fails.
	 */
	private static function begin( Input $input, WC_Order $order ): array {
		$add     = static fn( string $state, array $details ): array => Mandates::add( $input->string( 'reference' ), $state, $details, $input->integer( 'lapses_at', Shape::TIME ), $order->get_id() );
		$details = array(
			'action'      => Requests::ACTION,
			'fingerprint' => $input->string( 'fingerprint' ),
			'amount'      => $input->object( 'ask' )['amount'] ?? '0',
		);
		try {
			$details = self::judge( $input, $order ) + $details;
		} catch ( Refusal $refusal ) {
			if ( 'database_failed' === $refusal->reason ) {
				throw $refusal;
			}
			return $add( 'closed', $refusal->reply()['error'] + $details );
		}
		$row = $add( 'waiting', $details );
		if ( ! $details['unasked'] ) {
			OwnerMail::announce( $row );
			return $row;
		}
		try {
			return Payout::make( $row, $order );
		} catch ( Refusal $refusal ) {
			if ( 'refund_failed' !== $refusal->reason ) {
				throw $refusal;
			}
			return Mandates::by_id( $row['id'] ) ?? $row;
		}
	}

	/**
	 * Checks a new request, and gives what is kept with it.
	 *
	 * @param Input    $input The operation's.
	 * @param WC_Order $order The order, under its lock.
	 * @return array<string, mixed>
	 * @throws Refusal If it cannot be had.
	 */
	private static function judge( Input $input, WC_Order $order ): array {
		$agent_name = Ordering::trusted_name( $input->object( 'agent' ) );
		if ( $input->integer( 'lapses_at', Shape::TIME ) <= time() ) {
			throw new Refusal( 'mandate_expired', 'The mandate has expired. Sign a new one.' );
		}
		$waiting = wp_list_filter( Mandates::refunds_of( $order->get_id() ), array( 'state' => 'waiting' ) );
		if ( count( $waiting ) >= self::MAX_WAITING ) {
			throw new Refusal( 'too_many_requests', 'This order already has ' . self::MAX_WAITING . ' refund requests that wait for the owner.' );
		}
		$ask   = $input->object( 'ask' );
		$price = Amounts::price( $order, $ask, $waiting );
		if ( (float) $price['amount'] > (float) $ask['ceiling'] ) {
			throw new Refusal( 'mandate_too_small', "The refund is {$price['amount']} {$order->get_currency()}, above the mandate's max_amount." );
		}
		$lines = array();
		foreach ( array_intersect_key( $order->get_items(), $price['line_items'] ) as $id => $item ) {
			$lines[] = array(
				'name'     => Plain::text( $item->get_name() ),
				'quantity' => $price['line_items'][ $id ]['qty'],
			);
		}
		// The owner's limit is on all of an order's refunds, so that splitting one does not get round it.
		$in_all = Amounts::units( Payment::received( $order ) ) - Amounts::left( $order, $waiting ) + Amounts::units( $price['amount'] );
		return $price + compact( 'agent_name', 'ask', 'lines' ) + array(
			'agent'    => $input->object( 'agent' ),
			'mandate'  => $input->object( 'mandate' ),
			'reason'   => $input->string( 'reason' ),
			'currency' => $order->get_currency(),
			'unasked'  => get_woocommerce_currency() === $order->get_currency() && $in_all <= Amounts::units( Settings::get()['refunds_without_approval'] ) && ! Failures::leave_doubt( $order->get_id() ),
		);
	}
}
