<?php
/**
 * The cart's shipping rates.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Automattic\WooCommerce\StoreApi\Utilities\LocalPickupUtils;
use Lintel\Connector\Refusal;

/**
 * To a country that it does not serve, a cart offers no rate and looks as if it shipped for free.
 */
final class Shipping {
	/**
	 * Selects a rate for each package of a totalled cart, and totals it again.
	 *
	 * @param string|null $wanted A rate's id. Packages without it keep the shop's default.
	 * @throws Refusal If there is no rate, or not that one.
	 */
	public static function choose( ?string $wanted ): void {
		$country = WC()->customer->get_shipping_country();
		$offers  = array_map( static fn( array $package ): array => array_keys( $package['rates'] ), WC()->shipping()->get_packages() );
		if ( ! $offers || in_array( array(), $offers, true ) ) {
			throw new Refusal( 'country_not_served', "The shop does not ship this basket to this address in $country." );
		}
		$all = array_unique( array_merge( ...array_values( $offers ) ) );
		if ( null !== $wanted && ! in_array( $wanted, $all, true ) ) {
			throw new Refusal( 'unknown_shipping_rate', 'The shipping rate must be one of: ' . implode( ', ', $all ) . '.' );
		}

		$before = self::chosen();
		$chosen = array();
		foreach ( $offers as $key => $ids ) {
			// Collecting is offered to every address, and is never what a shopper means unasked.
			$delivered = array_filter( $ids, static fn( $id ): bool => $id === $wanted || ! self::is_pickup( (string) $id ) );
			if ( ! $delivered ) {
				throw new Refusal( 'country_not_served', "The shop does not ship this basket to this address in $country. To collect it, choose the shipping rate " . implode( ' or ', $ids ) . '.' );
			}
			$chosen[ $key ] = current( array_intersect( array( $wanted, $before[ $key ] ?? null, reset( $delivered ) ), $delivered ) );
		}
		if ( $chosen !== $before ) {
			WC()->session->set( 'chosen_shipping_methods', $chosen );
			WC()->cart->calculate_totals();
		}
		if ( self::chosen() !== $chosen ) {
			throw new Refusal( 'unknown_shipping_rate', 'The shop did not accept this shipping rate.' );
		}
	}

	/**
	 * The selected rate of each package.
	 *
	 * @return array<int|string, string>
	 */
	public static function chosen(): array {
		return (array) WC()->session->get( 'chosen_shipping_methods', array() );
	}

	/**
	 * Whether a rate is for collecting from the shop.
	 *
	 * @param string $id A rate's id.
	 */
	private static function is_pickup( string $id ): bool {
		return in_array( explode( ':', $id )[0], array( 'local_pickup', ...LocalPickupUtils::get_local_pickup_method_ids() ), true );
	}
}
