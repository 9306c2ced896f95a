<?php
/**
 * Orders and refunds that wait for the owner.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Connection;
use Lintel\Plain;
use Lintel\Refunds\Refunding;
use WC_Order;

/**
 * A waiting order is only a request: it holds no stock, and is no WooCommerce order yet.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Queue {
	/**
	 * Queues the prepared cart, and emails the owner.
	 *
	 * @param Row                   $row      The mandate, under its lock.
	 * @param string                $agent    The agent's name.
	 * @param array<string, string> $price    The order's total and currency.
	 * @param array<string, mixed>  $referral Why it waits, and until when.
	 * @return Row
	 */
	public static function add( array $row, string $agent, array $price, array $referral ): array {
		$address = WC()->cart->needs_shipping() ? WC()->customer->get_shipping() : WC()->customer->get_billing();
		$line    = static fn( array $item ): array => array(
			'name'     => Plain::text( Quote::name( $item ) ),
			'quantity' => (int) $item['quantity'],
		);

		$row['state']    = 'waiting';
		$row['lapses']   = $referral['lapses_at'];
		$row['details'] += $price + array(
			'agent_name' => $agent,
			'reasons'    => $referral['reasons'],
			'lines'      => array_map( $line, array_values( WC()->cart->get_cart() ) ),
			'customer'   => array(
				'name'    => Plain::text( WC()->customer->get_billing_first_name() . ' ' . WC()->customer->get_billing_last_name() ),
				'email'   => WC()->customer->get_billing_email(),
				'address' => Plain::text( WC()->countries->get_formatted_address( $address, ', ' ) ),
			),
		);
		OwnerMail::announce( Mandates::save( $row ) );
		return $row;
	}

	/**
	 * The queue, in the shape of `Approval` in shared/orders.ts.
	 *
	 * @return array<array<string, mixed>>
	 */
	public static function all(): array {
		return array_map(
			static fn( array $row ): array => ( Mandates::is_refund( $row ) ? Refunding::for_queue( $row ) : array( 'kind' => 'order' ) ) + array(
				'id'             => $row['id'],
				'agent'          => $row['details']['agent_name'],
				'payment_method' => $row['details']['basket']['payment_method'] ?? null,
				'created_at'     => gmdate( 'c', $row['created'] ),
				'lapses_at'      => gmdate( 'c', $row['lapses'] ),
			) + wp_array_slice_assoc( $row['details'], array( 'action', 'reasons', 'total', 'currency', 'lines', 'customer' ) ),
			Connection::current() ? Mandates::waiting() : array()
		);
	}

	/**
	 * How many wait.
	 */
	public static function count(): int {
		return Connection::current() ? Mandates::count_waiting() : 0;
	}

	/**
	 * An order in the shape of `OrderLink` in shared/orders.ts.
	 *
	 * @param WC_Order $order The order.
	 * @return array<string, mixed>
	 */
	public static function link( WC_Order $order ): array {
		return array(
			'id'       => $order->get_id(),
			'number'   => (string) $order->get_order_number(),
			'edit_url' => $order->get_edit_order_url(),
		);
	}
}
