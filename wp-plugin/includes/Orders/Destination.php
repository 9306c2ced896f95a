<?php
/**
 * Where a basket goes.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Automattic\WooCommerce\StoreApi\Utilities\ValidationUtils;
use Lintel\Connector\Refusal;
use WC_Validation;

/**
 * A cart given an address that it rejects keeps the shop's own, so addresses are checked first.
 * No message repeats what the shopper wrote.
 */
final class Destination {
	private const FIELDS = array( 'first_name', 'last_name', 'company', 'address_1', 'address_2', 'city', 'state', 'postcode', 'country', 'phone' );

	/**
	 * Gives the customer these addresses, and no part of any earlier location.
	 *
	 * @param array<string, array<string, string>> $addresses The billing and the shipping address.
	 * @throws Refusal If one is not valid, or the shop does not sell there.
	 */
	public static function set( array $addresses ): void {
		$props = array();
		foreach ( array( 'billing', 'shipping' ) as $kind ) {
			$address = self::clean( $addresses[ $kind ] );
			foreach ( array_filter( $address ) + wp_array_slice_assoc( $address, array( 'state', 'postcode', 'city' ) ) as $field => $value ) {
				$props[ "{$kind}_$field" ] = $value;
			}
		}
		if ( ! isset( WC()->countries->get_allowed_countries()[ $props['billing_country'] ] ) ) {
			throw new Refusal( 'country_not_served', "The shop does not sell to {$props['billing_country']}." );
		}
		if ( isset( $addresses['billing']['email'] ) ) {
			$props['billing_email'] = $addresses['billing']['email'];
			if ( ! is_email( $props['billing_email'] ) ) {
				throw new Refusal( 'bad_address', 'The email address is not valid.' );
			}
		}
		WC()->customer->set_props( $props );
		WC()->customer->set_calculated_shipping( true );
	}

	/**
	 * Refuses addresses that lack what the shop's checkout asks for.
	 *
	 * @throws Refusal If a field is missing.
	 */
	public static function require_complete(): void {
		$addresses = array( 'billing' => WC()->customer->get_billing() );
		if ( WC()->cart->needs_shipping() ) {
			$addresses['shipping'] = WC()->customer->get_shipping();
		}
		foreach ( $addresses as $kind => $address ) {
			$missing = array_filter( self::FIELDS, static fn( string $field ): bool => '' === $address[ $field ] && self::is_required( $field, $address['country'] ) );
			if ( $missing ) {
				throw new Refusal( 'bad_address', "The $kind address needs: " . implode( ', ', $missing ) . '.' );
			}
		}
	}

	/**
	 * An address as WooCommerce stores it.
	 *
	 * @param array<string, string> $given As the agent wrote it.
	 * @return array<string, string>
	 * @throws Refusal If it is not valid.
	 */
	private static function clean( array $given ): array {
		$address = array();
		foreach ( self::FIELDS as $field ) {
			$address[ $field ] = sanitize_text_field( $given[ $field ] ?? '' );
		}
		$country = strtoupper( $address['country'] );
		if ( ! WC()->countries->country_exists( $country ) ) {
			throw new Refusal( 'bad_address', "$country is not an ISO 3166 country code." );
		}

		$states = new ValidationUtils();
		$state  = $states->format_state( $address['state'], $country );
		$codes  = array_keys( (array) $states->get_states_for_country( $country ) );
		if ( '' === $state ? $codes && self::is_required( 'state', $country ) : ! $states->validate_state( $state, $country ) ) {
			throw new Refusal( 'bad_address', "The state in $country must be one of: " . implode( ', ', $codes ) . '.' );
		}
		$postcode = '' === $address['postcode'] ? '' : wc_format_postcode( $address['postcode'], $country );
		if ( '' !== $postcode && ! WC_Validation::is_postcode( $postcode, $country ) ) {
			throw new Refusal( 'bad_address', "The postcode is not valid in $country." );
		}
		if ( ! WC_Validation::is_phone( $address['phone'] ) ) {
			throw new Refusal( 'bad_address', 'The phone number is not valid.' );
		}
		return compact( 'country', 'state', 'postcode' ) + $address;
	}

	/**
	 * Whether addresses in a country must have a field.
	 *
	 * @param string $field   Its name.
	 * @param string $country The country's code.
	 */
	private static function is_required( string $field, string $country ): bool {
		$locales = WC()->countries->get_country_locale();
		$rules   = ( $locales[ $country ][ $field ] ?? array() ) + ( $locales['default'][ $field ] ?? array() );
		return wc_string_to_bool( $rules['required'] ?? false ) && ! wc_string_to_bool( $rules['hidden'] ?? false );
	}
}
