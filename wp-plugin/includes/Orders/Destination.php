<?php
/**
 * Where a basket goes.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Automattic\WooCommerce\StoreApi\Utilities\ValidationUtils;
use Lintel\Catalog\Database;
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
		$cleaned = array_map( array( self::class, 'clean' ), $addresses );
		if ( ( wc_ship_to_billing_address_only() || ! wc_shipping_enabled() ) && array_diff_assoc( array_diff_key( $cleaned['shipping'], array( 'phone' => '' ) ), $cleaned['billing'] ) ) {
			throw new Refusal( 'bad_address', 'The shop takes no shipping address other than the billing address.' );
		}
		$props = array();
		foreach ( $cleaned as $kind => $address ) {
			foreach ( array_diff( $address, array( '' ) ) + wp_array_slice_assoc( $address, array( 'state', 'postcode', 'city' ) ) as $field => $value ) {
				$props[ "{$kind}_$field" ] = $value;
			}
		}
		if ( ! isset( WC()->countries->get_allowed_countries()[ $props['billing_country'] ] ) ) {
			throw new Refusal( 'country_not_served', "The shop does not sell to {$props['billing_country']}." );
		}
		if ( isset( $addresses['billing']['email'] ) ) {
			$props['billing_email'] = trim( $addresses['billing']['email'] );
			if ( ! is_email( $props['billing_email'] ) ) {
				throw new Refusal( 'bad_address', 'The email address is not valid.' );
			}
		}
		WC()->customer->set_props( $props );
		WC()->customer->set_calculated_shipping( true );
	}

	/**
	 * Whether the rest of the customer's address can no longer change shipping or tax.
	 */
	public static function settles_the_total(): bool {
		global $wpdb;
		$country = WC()->customer->get_shipping_country();
		return '' !== WC()->customer->get_shipping_postcode() || ! self::is_required( 'postcode', $country ) || ! Database::rows(
			$wpdb->prepare(
				"SELECT 1 FROM {$wpdb->prefix}woocommerce_shipping_zone_locations WHERE location_type = 'postcode'
				UNION SELECT 1 FROM {$wpdb->prefix}woocommerce_tax_rate_locations JOIN {$wpdb->prefix}woocommerce_tax_rates USING (tax_rate_id) WHERE tax_rate_country IN ('', %s)",
				$country
			)
		);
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

		$state    = self::state( $address['state'], $country );
		$postcode = self::postcode( $address['postcode'], $country );
		if ( ! WC_Validation::is_phone( $address['phone'] ) ) {
			throw new Refusal( 'bad_address', 'The phone number is not valid.' );
		}
		return compact( 'country', 'state', 'postcode' ) + $address;
	}

	/**
	 * A state's code. One that the country's addresses do not need is dropped if it is not known.
	 *
	 * @param string $given   Its name or code, with or without the country's before it.
	 * @param string $country The country's code.
	 * @throws Refusal If it is needed, and is missing or not known.
	 */
	private static function state( string $given, string $country ): string {
		$states = new ValidationUtils();
		$names  = (array) $states->get_states_for_country( $country );
		foreach ( array( $given, "$country-$given", (string) preg_replace( "/^$country-/i", '', $given ) ) as $form ) {
			$code = $states->format_state( $form, $country );
			if ( ! $names || isset( $names[ $code ] ) ) {
				return $code;
			}
		}
		if ( self::is_required( 'state', $country ) ) {
			$list = array_map( static fn( $code, string $name ): string => "$code ($name)", array_keys( $names ), $names );
			throw new Refusal( 'bad_address', "The state in $country must be one of: " . implode( ', ', $list ) . '.' );
		}
		return '';
	}

	/**
	 * A postcode as the shop writes it.
	 *
	 * @param string $given   It may be empty, or have a country's letters before it, as D-10115.
	 * @param string $country The country's code.
	 * @throws Refusal If it is not valid.
	 */
	private static function postcode( string $given, string $country ): string {
		foreach ( array( $given, (string) preg_replace( '/^[a-z]{1,2}-(?=\d)/i', '', $given ) ) as $form ) {
			$postcode = '' === $form ? '' : wc_format_postcode( $form, $country );
			if ( '' === $postcode || WC_Validation::is_postcode( $postcode, $country ) ) {
				return $postcode;
			}
		}
		throw new Refusal( 'bad_address', "The postcode is not valid in $country." );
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
