<?php
/**
 * What has become of a mandate.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Refunds\Payout;
use WC_Order;

/**
 * Gives `MandateState` of shared/orders.ts. Whatever is overdue is done as it is read, and the edge
 * reads every open mandate each minute, so nothing here waits for WP-Cron.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Standing {
	/** WooCommerce cancels an unpaid order sooner, but only with cron and a hold time. */
	private const PAY_WITHIN = DAY_IN_SECONDS;

	/**
	 * A mandate's state.
	 *
	 * @param string $reference The mandate.
	 * @param bool   $bar       Whether to close it if the shop has not seen it.
	 * @return array<string, mixed>
	 */
	private static function read( string $reference, bool $bar ): array {
		$row = Mandates::find( $reference );
		if ( $row ? self::is_final( $row ) : ! $bar ) {
			return self::of( $row );
		}
		$read = static function () use ( $reference, $bar ): array {
			$row = self::tidy( $reference );
			if ( ! $row && $bar ) {
				$row = Mandates::close( Mandates::add( $reference, 'placing', array() ), 'not_ordered', 'The shop made no order for this mandate.' );
			}
			return self::of( $row );
		};
		return Mandates::exclusively( $reference, $read ) ?? Mandates::BUSY;
	}

	/**
	 * As `read`, but a mandate that an extension chokes on is only busy, so that the others settle.
	 *
	 * @param string $reference The mandate.
	 * @param bool   $bar       Whether to close it if the shop has not seen it.
	 * @return array<string, mixed>
	 */
	public static function read_or_busy( string $reference, bool $bar ): array {
		try {
			return self::read( $reference, $bar );
		} catch ( \Throwable $error ) {
			wc_get_logger()->error( "Mandate $reference could not be settled: {$error->getMessage()}", array( 'source' => 'lintel' ) );
			return Mandates::BUSY;
		}
	}

	/**
	 * A mandate's row, after finishing or undoing what a dead request left, and after any lapse.
	 *
	 * @param string $reference The mandate, under its lock.
	 * @return Row|null
	 */
	public static function tidy( string $reference ): ?array {
		$row = Mandates::find( $reference );
		if ( ! $row || self::is_final( $row ) ) {
			return $row;
		}
		$row = Checkout::finish( $row );
		if ( 'placing' === $row['state'] ) {
			Mandates::remove( $row );
			return null;
		}
		return 'waiting' === $row['state'] && $row['lapses'] <= time()
			? Mandates::close( $row, 'approval_lapsed', 'The owner did not approve this order in time.' )
			: $row;
	}

	/**
	 * The state that a row stands for.
	 *
	 * @param Row|null $row A mandate's, if it has one.
	 * @return array<string, mixed>
	 */
	public static function of( ?array $row ): array {
		if ( ! $row ) {
			return array( 'state' => 'unknown' );
		}
		$state = array( 'state' => $row['state'] ) + wp_array_slice_assoc( $row['details'], array( 'fingerprint', 'total', 'code', 'message' ) );
		if ( 'ordered' !== $row['state'] ) {
			return 'placing' === $row['state'] ? Mandates::BUSY : $state + array( 'lapses_at' => $row['lapses'] );
		}
		$order = wc_get_order( $row['order_id'] );
		if ( ! $order instanceof WC_Order ) {
			return array(
				'state'   => 'closed',
				'code'    => 'order_deleted',
				'message' => 'The shop has deleted the order for this mandate.',
			);
		}
		// An owner who sets an old order back to pending gets a fresh day.
		$changed = $order->get_date_modified();
		if ( $order->needs_payment() && $changed && $changed->getTimestamp() < time() - self::PAY_WITHIN ) {
			$order->update_status( 'cancelled', __( 'It was not paid within a day.', 'lintel' ) );
		}
		return $state + array(
			'total' => Quote::decimal( $order->get_total() ),
			'order' => self::describe( $order ),
		);
	}

	/**
	 * Whether a row will never change again.
	 *
	 * @param Row $row A mandate's.
	 */
	private static function is_final( array $row ): bool {
		return in_array( $row['state'], array( 'ordered', 'closed' ), true );
	}

	/**
	 * What an agent may know of its order.
	 *
	 * @param WC_Order $order The order.
	 * @return array<string, mixed>
	 */
	private static function describe( WC_Order $order ): array {
		// "Processing" is not enough: cash on delivery is processed unpaid.
		$standing = $order->get_date_paid() || $order->has_status( 'completed' ) ? 'paid' : 'unpaid';
		if ( $order->has_status( array( 'cancelled', 'trash' ) ) || ( 'unpaid' === $standing && $order->has_status( 'refunded' ) ) ) {
			$standing = 'cancelled';
		}
		$gateway = 'unpaid' === $standing && ! $order->needs_payment() ? wc_get_payment_gateway_by_order( $order ) : null;
		return array(
			'id'                   => (string) $order->get_id(),
			'number'               => (string) $order->get_order_number(),
			'status'               => Payout::order_status( $order ),
			'standing'             => $standing,
			'pay_url'              => $order->needs_payment() ? $order->get_checkout_payment_url() : null,
			'payment_instructions' => $gateway instanceof \WC_Payment_Gateway ? trim( $gateway->get_title() . '. ' . $gateway->get_option( 'instructions' ) ) : null,
		);
	}
}
