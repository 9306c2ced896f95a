<?php
/**
 * What a refund comes to, and whether it can be had.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Refunds;

use Lintel\Connector\Refusal;
use Lintel\Orders\Mandates;
use Lintel\Orders\Payment;
use Lintel\Orders\Quote;
use WC_Order;
use WC_Order_Item_Product;
use WC_Order_Refund;

/**
 * Sums are in the shop's smallest unit, as whole numbers.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Amounts {
	/**
	 * An amount in the shop's smallest unit.
	 *
	 * @param float|string $amount In major units.
	 */
	public static function units( $amount ): int {
		return (int) round( (float) $amount * 10 ** wc_get_price_decimals() );
	}

	/**
	 * An amount in major units.
	 *
	 * @param int $units In the shop's smallest unit.
	 */
	public static function decimal( int $units ): string {
		return Quote::decimal( $units / 10 ** wc_get_price_decimals() );
	}

	/**
	 * What was paid and has been neither refunded nor promised.
	 *
	 * @param WC_Order $order   The order.
	 * @param Row[]    $waiting Requests that have a claim on it.
	 */
	public static function left( WC_Order $order, array $waiting ): int {
		// Deleting WooCommerce's record of a refund does not bring back what a gateway has sent.
		$unrecorded = array_filter(
			Mandates::refunds_of( $order->get_id() ),
			static fn( array $row ): bool => 'gateway' === ( $row['details']['repayment'] ?? '' ) && ! wc_get_order( $row['details']['refund_id'] ) instanceof WC_Order_Refund
		);
		$claimed    = array_map( static fn( array $row ): int => self::units( $row['details']['amount'] ), array_merge( $waiting, $unrecorded ) );
		return max( 0, self::units( Payment::received( $order ) ) - self::units( $order->get_total_refunded() ) - array_sum( $claimed ) );
	}

	/**
	 * Prices a request, as `amount` and the `line_items` of `wc_create_refund`.
	 *
	 * @param WC_Order             $order   The order.
	 * @param array<string, mixed> $ask     Its `lines`, or its `amount`.
	 * @param Row[]                $waiting Other requests that have a claim on the order.
	 * @return array{amount: string, line_items: array<int, array<string, mixed>>}
	 * @throws Refusal If it cannot be had.
	 */
	public static function price( WC_Order $order, array $ask, array $waiting ): array {
		if ( Payment::received( $order ) <= 0 ) {
			throw new Refusal( 'not_paid', __( 'The order has not been paid, so there is nothing to refund.', 'lintel' ) );
		}
		$line_items = array();
		$parts      = array();
		foreach ( $ask['lines'] ?? array() as $line ) {
			$share = self::share( $order, $line['id'], $line['quantity'], $waiting );
			$parts = array_merge( $parts, array( $share['refund_total'] ), $share['refund_tax'] );

			$line_items[ (int) $line['id'] ] = $share;
		}
		$left  = self::left( $order, $waiting );
		$units = $parts ? array_sum( array_map( array( self::class, 'units' ), $parts ) ) : self::units( $ask['amount'] ?? 0 );
		// Rounded one by one, an order's parts can come to a little more than its total.
		if ( $units > $left + intdiv( count( $parts ), 2 ) || 0 === $left ) {
			/* translators: 1 and 2: amounts of money, 3: a currency's code */
			throw new Refusal( 'more_than_paid', sprintf( __( 'The refund is %1$s %3$s, and only %2$s %3$s of this order is left to refund.', 'lintel' ), self::decimal( $units ), self::decimal( $left ), $order->get_currency() ) );
		}
		if ( $units <= 0 || ( ! $parts && (float) self::decimal( $units ) !== (float) $ask['amount'] ) ) {
			/* translators: %s: an amount of money */
			throw new Refusal( 'bad_amount', sprintf( __( 'A refund must be more than nothing, in steps of %s.', 'lintel' ), self::decimal( 1 ) ) );
		}
		return array(
			'amount'     => self::decimal( min( $units, $left ) ),
			'line_items' => $line_items,
		);
	}

	/**
	 * What some units of a line cost, after discounts. Its units together make its whole price.
	 *
	 * @param WC_Order $order    The order.
	 * @param string   $id       The line's.
	 * @param int      $quantity How many.
	 * @param Row[]    $waiting  Other requests that have a claim on the order.
	 * @return array{qty: int, refund_total: string, refund_tax: array<int, string>}
	 * @throws Refusal If the order has not that many left.
	 */
	private static function share( WC_Order $order, string $id, int $quantity, array $waiting ): array {
		$item = $order->get_items()[ $id ] ?? null;
		if ( ! $item instanceof WC_Order_Item_Product ) {
			throw new Refusal( 'unknown_line', __( 'The order has no line with this id.', 'lintel' ) );
		}
		$taken = abs( $order->get_qty_refunded_for_item( $item->get_id() ) );
		foreach ( $waiting as $row ) {
			$taken += $row['details']['line_items'][ $id ]['qty'] ?? 0;
		}
		$ordered = $item->get_quantity();
		if ( $taken + $quantity > $ordered ) {
			/* translators: 1: a number of items, 2: a product's name */
			throw new Refusal( 'more_than_paid', sprintf( __( 'Only %1$d of %2$s can still be refunded.', 'lintel' ), max( 0, $ordered - $taken ), $item->get_name() ) );
		}
		$part = static fn( $whole ): string => self::decimal( self::units( (float) $whole * ( $taken + $quantity ) / $ordered ) - self::units( (float) $whole * $taken / $ordered ) );
		return array(
			'qty'          => $quantity,
			'refund_total' => $part( $item->get_total() ),
			'refund_tax'   => array_map( $part, $item->get_taxes()['total'] ),
		);
	}
}
