<?php
/**
 * Makes an order from the cart.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Automattic\WooCommerce\Checkout\Helpers\ReserveStockException;
use Automattic\WooCommerce\StoreApi\Exceptions\RouteException;
use Automattic\WooCommerce\StoreApi\Utilities\OrderController;
use Lintel\Connector\Refusal;
use Lintel\Connector\Shopper;
use Lintel\Settings;
use WC_Order;

/**
 * The steps are the block checkout's, short of taking payment. An order begins as a draft that holds
 * nothing and cannot be found, and its id is written down before it becomes anything more. So
 * wherever PHP dies, there is either a draft to discard or a known order to finish.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Checkout {
	/** The signed mandate, as JSON. */
	public const MANDATE = '_lintel_mandate';

	private const COUPON_REFUSED = 'The shop does not take this coupon for this order.';

	/**
	 * Fills an empty cart, and checks all that can be checked without making the order.
	 *
	 * @param array<string, mixed> $basket In the shape of `ShopOrder` in shared/connector.ts.
	 * @throws Refusal If the shop would not take the order.
	 */
	public static function prepare( array $basket ): void {
		if ( WC()->checkout()->is_registration_required() ) {
			throw new Refusal( 'account_required', "The shop sells only to customers with an account. Use quote_cart's checkout link." );
		}
		if ( Cart::fill( $basket ) !== isset( $basket['coupon'] ) ) {
			throw new Refusal( 'coupon_refused', self::COUPON_REFUSED );
		}
		Destination::require_complete();
		$gateways = array_keys( WC()->payment_gateways()->get_available_payment_gateways() );
		if ( ! $gateways && WC()->cart->needs_payment() ) {
			throw new Refusal( 'payment_method_refused', 'The shop has no way to take payment for this order.' );
		}
		if ( isset( $basket['payment_method'] ) ) {
			$allowed = array_intersect( Settings::get()['offline_methods'], $gateways );
			if ( ! in_array( $basket['payment_method'], $allowed, true ) ) {
				throw new Refusal( 'payment_method_refused', 'Leave out payment_method for a pay link. Offline methods for this order: ' . ( $allowed ? implode( ', ', $allowed ) : 'none' ) . '.' );
			}
		}
	}

	/**
	 * Turns the prepared cart into a pending order that holds its stock. `finish` must follow.
	 *
	 * @param Row                   $row     The mandate, under its lock.
	 * @param array<string, string> $ceiling The most that the order may cost: a total and a currency.
	 * @param string                $agent   The agent's name.
	 * @return Row
	 * @throws Refusal If it cannot be made. No order is left.
	 */
	public static function place( array $row, array $ceiling, string $agent ): array {
		$controller      = new OrderController();
		$order           = $controller->create_order_from_cart();
		$row['order_id'] = $order->get_id();
		Mandates::save( $row );
		try {
			self::require_within( $order, $ceiling );
			$controller->validate_order_before_payment( $order );
			StockHold::take( $order );
			self::hold_coupons( $order );
		} catch ( \Exception $error ) {
			self::discard( $order );
			$refusal = self::refusal_for( $error );
			throw $refusal;
		}

		// The draft came with the caller's address and the shop's first gateway, neither the shopper's.
		$order->set_customer_ip_address( '' );
		$order->set_customer_user_agent( '' );
		$order->set_payment_method( WC()->payment_gateways()->payment_gateways()[ $row['details']['basket']['payment_method'] ?? '' ] ?? '' );
		Attribution::credit( $order, 'mandate', $agent );
		$order->update_meta_data( self::MANDATE, (string) wp_json_encode( $row['details']['mandate'], JSON_UNESCAPED_SLASHES ) );
		$order->save();
		/* translators: 1: an agent's name, 2: a mandate's reference */
		$order->add_order_note( esc_html( sprintf( __( 'Placed by the AI agent %1$s, under mandate %2$s.', 'lintel' ), $agent, $row['reference'] ) ) );
		$order->update_status( 'pending' );
		return $row;
	}

	/**
	 * Carries a mandate's order to its end if it got as far as pending, and otherwise discards it.
	 *
	 * @param Row $row The mandate, under its lock.
	 * @return Row The row: "ordered", or else without an order.
	 */
	public static function finish( array $row ): array {
		$order = $row['order_id'] ? wc_get_order( $row['order_id'] ) : null;
		if ( ! $order instanceof WC_Order || $order->has_status( 'checkout-draft' ) ) {
			if ( $order instanceof WC_Order ) {
				self::discard( $order );
			}
			return $row['order_id'] ? Mandates::save( array( 'order_id' => 0 ) + $row ) : $row;
		}
		$method = $row['details']['basket']['payment_method'] ?? null;
		if ( $order->has_status( 'pending' ) && ( $method || ! $order->needs_payment() ) ) {
			try {
				Shopper::with_empty_cart( static fn() => self::confirm( $order, $method ) );
			} catch ( \Throwable $error ) {
				// The order stands all the same, for the shopper to pay or the owner to look at.
				/* translators: %s: an error message */
				$order->add_order_note( esc_html( sprintf( __( 'Confirming this order failed: %s', 'lintel' ), $error->getMessage() ) ) );
			}
		}
		$row['state']   = 'ordered';
		$row['details'] = array( 'fingerprint' => $row['details']['fingerprint'] );
		return Mandates::save( $row );
	}

	/**
	 * Confirms an order that needs no pay link: it is free, or paid offline.
	 *
	 * @param WC_Order    $order  A pending order.
	 * @param string|null $method Its offline method.
	 */
	private static function confirm( WC_Order $order, ?string $method ): void {
		if ( ! StockHold::renew( $order ) ) {
			$order->update_status( 'cancelled', __( 'Its stock was sold before it could be confirmed.', 'lintel' ) );
			return;
		}
		// WooCommerce ends the hold before it reduces stock, and in between the last unit sells twice.
		wc_maybe_reduce_stock_levels( $order->get_id() );
		$gateway = WC()->payment_gateways()->payment_gateways()[ $method ?? '' ] ?? null;
		if ( $gateway ) {
			$gateway->process_payment( $order->get_id() );
		} elseif ( ! $order->needs_payment() ) {
			( new WC_Order( $order->get_id() ) )->payment_complete();
		}
	}

	/**
	 * Refuses an order that costs more than was judged.
	 *
	 * @param WC_Order              $order   A draft.
	 * @param array<string, string> $ceiling A total and a currency.
	 * @throws Refusal If it does.
	 */
	private static function require_within( WC_Order $order, array $ceiling ): void {
		if ( strtoupper( $order->get_currency() ) !== $ceiling['currency'] || (float) Quote::decimal( $order->get_total() ) > (float) $ceiling['total'] ) {
			throw new Refusal( 'price_changed', 'The price rose while the order was being made.' );
		}
	}

	/**
	 * Holds the order's use of a limited coupon.
	 *
	 * @param WC_Order $order A draft.
	 * @throws Refusal If another order has the last use.
	 */
	private static function hold_coupons( WC_Order $order ): void {
		try {
			$order->hold_applied_coupons( $order->get_billing_email() );
		} catch ( \Exception $error ) {
			throw new Refusal( 'coupon_refused', self::COUPON_REFUSED );
		}
	}

	/**
	 * Deletes a draft, and frees what it held.
	 *
	 * @param WC_Order $order The draft.
	 */
	private static function discard( WC_Order $order ): void {
		wc_release_stock_for_order( $order );
		wc_release_coupons_for_order( $order );
		$order->delete( true );
	}

	/**
	 * What to tell the agent of a failed step.
	 *
	 * @param \Exception $error What WooCommerce or an extension threw.
	 */
	private static function refusal_for( \Exception $error ): Refusal {
		if ( $error instanceof Refusal ) {
			return $error;
		}
		if ( $error instanceof RouteException && 'woocommerce_rest_cart_coupon_errors' === $error->getErrorCode() ) {
			return new Refusal( 'coupon_refused', self::COUPON_REFUSED );
		}
		return new Refusal( $error instanceof ReserveStockException ? 'items_unavailable' : 'order_refused', $error->getMessage() );
	}
}
