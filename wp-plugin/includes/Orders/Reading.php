<?php
/**
 * The `orders` operation.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Catalog\Offers;
use Lintel\Connector\Input;
use Lintel\Refunds\Payout;
use Lintel\Refunds\Requests;
use WC_Order;
use WC_Order_Item;

/**
 * Gives `OrderView` of shared/after-sale.ts, with only what the skill that asks needs.
 */
final class Reading {
	/**
	 * Runs the operation.
	 *
	 * @param Input $input Its input.
	 * @return array<string, mixed>
	 */
	public static function orders( Input $input ): array {
		$skill  = $input->string( 'skill' );
		$scope  = 'request_refund' === $skill ? 'orders:refund' : 'orders:read';
		$orders = Access::orders( $input->object( 'access' ), $scope, $input->has( 'order' ) ? $input->string( 'order' ) : null );
		return array( 'orders' => array_map( static fn( WC_Order $order ): array => self::view( $order, $skill ), $orders ) );
	}

	/**
	 * One order.
	 *
	 * @param WC_Order $order The order.
	 * @param string   $skill The skill that asks.
	 * @return array<string, mixed>
	 */
	private static function view( WC_Order $order, string $skill ): array {
		$created = $order->get_date_created();
		$line    = static fn( WC_Order_Item $item ): array => array(
			'id'       => (string) $item->get_id(),
			'name'     => $item->get_name(),
			'quantity' => (int) $item->get_quantity(),
			'total'    => Quote::decimal( $order->get_line_total( $item, true, false ) ),
		);
		return array(
			'id'              => (string) $order->get_id(),
			'number'          => (string) $order->get_order_number(),
			'status'          => Payout::order_status( $order ),
			'created_at'      => $created ? gmdate( 'c', $created->getTimestamp() ) : null,
			'paid'            => Payment::is_settled( $order ),
			'currency'        => self::currency( strtoupper( $order->get_currency() ) ),
			'total'           => Quote::decimal( $order->get_total() ),
			'lines'           => 'order_status' === $skill ? array_map( $line, array_values( $order->get_items() ) ) : array(),
			'refund_requests' => 'order_status' === $skill ? Requests::of_order( $order->get_id() ) : array(),
			'shipments'       => 'track_shipment' === $skill ? Tracking::of( $order ) : array(),
		);
	}

	/**
	 * How to write an order's amounts. Its currency need not be the shop's today.
	 *
	 * @param string $code The order's currency.
	 * @return array<string, mixed>
	 */
	private static function currency( string $code ): array {
		$shop  = Offers::pricing()['currency'];
		$other = array(
			'code'   => $code,
			'prefix' => '',
			'suffix' => " $code",
		);
		return $shop['code'] === $code ? $shop : $other + $shop;
	}
}
