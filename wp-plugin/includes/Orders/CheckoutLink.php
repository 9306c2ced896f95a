<?php
/**
 * The link that opens a quoted basket at checkout.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Connector\Refusal;
use Lintel\Profile;

/**
 * The link carries the whole basket and is signed, so a quote stores nothing. WooCommerce's own
 * links cannot carry an "Any" option, and drop what they cannot add.
 */
final class CheckoutLink {
	private const PARAMETER = 'lintel-basket';
	private const FORMAT    = '1';

	/**
	 * Makes a link.
	 *
	 * @param array<string, mixed> $basket In the shape of `ShopBasket`.
	 * @param string               $agent  Who gets the credit.
	 */
	public static function make( array $basket, string $agent ): string {
		// Compressed, since servers refuse a long address and a basket may have fifty lines.
		$bytes   = (string) gzdeflate( (string) wp_json_encode( compact( 'basket', 'agent' ) ) );
		$payload = self::FORMAT . '.' . sodium_bin2base64( $bytes, SODIUM_BASE64_VARIANT_URLSAFE_NO_PADDING );
		// Page caches leave the checkout's address alone.
		return add_query_arg( self::PARAMETER, $payload . '.' . self::mac( $payload ), wc_get_checkout_url() );
	}

	/**
	 * Opens the link, if this request is for one.
	 */
	public static function open(): void {
		// phpcs:ignore WordPress.Security -- Its signature is checked next.
		$token = $_GET[ self::PARAMETER ] ?? null;
		if ( ! is_string( $token ) || ! WC()->cart || Profile::is_coming_soon() ) {
			return;
		}
		wc_nocache_headers();
		$parts = explode( '.', $token );
		if ( 3 !== count( $parts ) || ! hash_equals( self::mac( "$parts[0].$parts[1]" ), $parts[2] ) ) {
			Notice::show( 400, __( 'This link is incomplete or out of date. Ask your assistant for a new one.', 'lintel' ) );
		}
		$link = json_decode( (string) gzinflate( sodium_base642bin( $parts[1], SODIUM_BASE64_VARIANT_URLSAFE_NO_PADDING ) ), true );

		self::ask_before_replacing( $token );
		self::replace_lines( $link['basket']['lines'] );
		// The cart sets its cookies earlier in the request, when it was still empty.
		do_action( 'woocommerce_set_cart_cookies', true ); // phpcs:ignore WordPress.NamingConventions.PrefixAllGlobals -- WooCommerce's hook.
		Attribution::remember( $link['agent'] );
		$lost = self::apply_terms( $link['basket'] );
		WC()->session->set( 'lintel_opened', WC()->cart->get_cart_hash() );
		if ( $lost ) {
			Notice::show( 200, $lost, array( wc_get_checkout_url() => __( 'Continue to checkout', 'lintel' ) ) );
		}
		wp_safe_redirect( wc_get_checkout_url() );
		exit;
	}

	/**
	 * WooCommerce fills an empty billing state with the shop's own, whatever the country. Checkout
	 * would then take a link's one destination for two addresses, and ask for both.
	 *
	 * @param array<string, string> $location Where a visitor is assumed to be.
	 * @return array<string, string>
	 */
	public static function without_default_state( array $location ): array {
		return WC()->session && WC()->session->get( 'lintel_destination' ) ? array( 'state' => '' ) + $location : $location;
	}

	/**
	 * Stops to ask a visitor who has a basket of their own.
	 *
	 * @param string $token The link's parameter.
	 */
	private static function ask_before_replacing( string $token ): void {
		$basket = WC()->cart->get_cart_hash();
		// A guest's WordPress nonce is every guest's, so consent is tied to this session and basket.
		$consent = self::mac( "replace $token $basket " . WC()->session->get_customer_id() );
		// phpcs:ignore WordPress.Security -- Only compared.
		if ( WC()->cart->is_empty() || WC()->session->get( 'lintel_opened' ) === $basket || ( $_GET['replace'] ?? null ) === $consent ) {
			return;
		}
		$query = array(
			self::PARAMETER => $token,
			'replace'       => $consent,
		);
		Notice::show(
			200,
			__( 'You already have items in your basket. Replace them with the ones from your assistant?', 'lintel' ),
			array(
				add_query_arg( $query, wc_get_checkout_url() ) => __( 'Replace my basket', 'lintel' ),
				wc_get_cart_url() => __( 'Keep my basket', 'lintel' ),
			)
		);
	}

	/**
	 * Replaces the cart's lines with all of these, or leaves it as it was.
	 *
	 * @param array<array{id: string, choices: string[], quantity: int}> $lines The link's.
	 */
	private static function replace_lines( array $lines ): void {
		$cart    = WC()->cart;
		$items   = $cart->get_cart();
		$coupons = $cart->get_applied_coupons();
		$cart->set_cart_contents( array() );
		$cart->set_applied_coupons( array() );
		$cart->cart_context = 'store-api';
		// WooCommerce takes any error that the visitor has yet to be shown for a fault of the cart's.
		wc_clear_notices();
		try {
			Cart::add_lines( $lines );
		} catch ( Refusal $refusal ) {
			$cart->set_cart_contents( $items );
			$cart->set_applied_coupons( $coupons );
			$cart->calculate_totals();
			( new \WC_Cart_Session( $cart ) )->persistent_cart_update();
			/* translators: %s: why */
			Notice::show( 409, sprintf( __( 'This basket can no longer be bought as it was quoted. %s', 'lintel' ), wp_strip_all_tags( $refusal->getMessage() ) ) );
		}
	}

	/**
	 * Applies the quote's coupon, destination and shipping rate, and says what no longer holds.
	 *
	 * @param array<string, mixed> $basket The link's.
	 */
	private static function apply_terms( array $basket ): string {
		$lost = array();
		if ( isset( $basket['coupon'] ) && ! Cart::apply_coupon( $basket['coupon'] ) ) {
			$lost[] = __( 'The coupon in your quote no longer applies.', 'lintel' );
		}
		try {
			// A customer who has given an address keeps it.
			if ( isset( $basket['addresses'] ) && '' === WC()->customer->get_billing_address_1() . WC()->customer->get_shipping_address_1() ) {
				Destination::set( $basket['addresses'] );
				WC()->session->set( 'lintel_destination', true );
			}
			Cart::total( isset( $basket['addresses'] ), $basket['shipping_rate'] ?? null );
		} catch ( Refusal $refusal ) {
			$lost[] = __( 'The shipping in your quote is no longer offered.', 'lintel' );
		}
		if ( isset( $basket['total'] ) && Quote::decimal( WC()->cart->get_total( 'edit' ) ) !== $basket['total'] ) {
			$lost[] = __( 'The total differs from your quote, as prices or your address are not the same. Check it before you pay.', 'lintel' );
		}
		return implode( ' ', $lost );
	}

	/**
	 * Signs text with this site's own salt, so a link outlives the connection that made it.
	 *
	 * @param string $text What to sign.
	 */
	private static function mac( string $text ): string {
		return substr( hash_hmac( 'sha256', "lintel-basket\n$text", wp_salt( 'nonce' ) ), 0, 32 );
	}
}
