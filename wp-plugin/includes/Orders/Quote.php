<?php
/**
 * The `quote` operation.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Catalog\Offers;
use Lintel\Connector\Shopper;

/**
 * Every amount is the cart's own. None is worked out from a unit price, which rounds differently.
 */
final class Quote {
	/**
	 * Prices a basket.
	 *
	 * @param array<string, mixed> $basket In the shape of `ShopBasket`.
	 * @param string               $agent  What the agent calls itself.
	 * @return array<string, mixed>
	 */
	public static function give( array $basket, string $agent ): array {
		return Shopper::with_empty_cart(
			static function () use ( $basket, $agent ): array {
				$coupon_applied = Cart::fill( $basket );
				if ( ! $coupon_applied ) {
					unset( $basket['coupon'] );
				}
				$totals = self::totals();
				$final  = isset( $basket['addresses'] ) && Destination::settles_the_total();
				// The shopper's session may prefer another rate, or lead to another total.
				$basket += array_filter( array( 'shipping_rate' => current( Shipping::chosen() ) ) ) + ( $final ? array( 'total' => $totals['total'] ) : array() );
				return array(
					'totals'       => $totals + compact( 'coupon_applied', 'final' ),
					'checkout_url' => CheckoutLink::make( $basket, $agent ),
				);
			}
		);
	}

	/**
	 * An amount as the shop rounds it, in the shape of `Decimal` in shared/money.ts.
	 *
	 * @param float|string $amount As WooCommerce holds it.
	 */
	public static function decimal( $amount ): string {
		return number_format( (float) $amount, wc_get_price_decimals(), '.', '' );
	}

	/**
	 * A cart item's name, with the options that were chosen for it.
	 *
	 * @param array<string, mixed> $item From the cart.
	 */
	public static function name( array $item ): string {
		$options = array();
		foreach ( $item['variation'] as $attribute => $value ) {
			$term      = get_term_by( 'slug', $value, urldecode( (string) substr( $attribute, strlen( 'attribute_' ) ) ) );
			$options[] = $term instanceof \WP_Term ? $term->name : $value;
		}
		return implode( ' - ', array_filter( array( $item['data']->get_title(), implode( ', ', $options ) ) ) );
	}

	/**
	 * The cart in the shape of `Totals` in shared/connector.ts.
	 *
	 * @return array<string, mixed>
	 */
	private static function totals(): array {
		$cart     = WC()->cart;
		$with_tax = $cart->display_prices_including_tax();
		$shown    = static fn( $net, $tax ): string => self::decimal( (float) $net + ( $with_tax ? (float) $tax : 0 ) );

		$lines = array();
		foreach ( $cart->get_cart() as $item ) {
			$lines[] = array(
				'id'       => (string) $item['data']->get_id(),
				'name'     => self::name( $item ),
				'quantity' => (int) $item['quantity'],
				'subtotal' => $shown( $item['line_subtotal'], $item['line_subtotal_tax'] ),
			);
		}
		$rates = array();
		$parts = WC()->shipping()->get_packages();
		foreach ( array_keys( $parts ) as $number => $key ) {
			foreach ( $parts[ $key ]['rates'] as $id => $rate ) {
				$rates[] = array(
					'id'       => (string) $id,
					'name'     => (string) $rate->get_label(),
					'cost'     => $shown( $rate->get_cost(), $rate->get_shipping_tax() ),
					'package'  => $number,
					'selected' => ( Shipping::chosen()[ $key ] ?? null ) === $id,
				);
			}
		}
		return array(
			'currency'     => Offers::pricing()['currency'],
			'includes_tax' => $with_tax,
			'lines'        => $lines,
			'subtotal'     => $shown( $cart->get_subtotal(), $cart->get_subtotal_tax() ),
			'discount'     => $shown( $cart->get_discount_total(), $cart->get_discount_tax() ),
			'fees'         => $shown( $cart->get_fee_total(), $cart->get_fee_tax() ),
			'shipping'     => $shown( $cart->get_shipping_total(), $cart->get_shipping_tax() ),
			'tax'          => self::decimal( $cart->get_total_tax() ),
			'total'        => self::decimal( $cart->get_total( 'edit' ) ),
			'rates'        => $rates,
		);
	}
}
