<?php
/**
 * Which orders the edge may see.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Connector\Refusal;
use Lintel\Consent\Consents;
use WC_Order;

/**
 * The shop decides this itself on every operation. Someone else's order is a missing one.
 */
final class Access {
	private const RECENT = 10;

	/**
	 * The order that is named, or the latest ones, of those that an access opens.
	 *
	 * @param array<string, string> $access In the shape of `OrderAccess` in shared/oauth.ts.
	 * @param string                $scope  What a consent must cover.
	 * @param string|null           $number An order's number or id.
	 * @return WC_Order[]
	 * @throws Refusal If the consent has ended, or does not cover this.
	 */
	public static function orders( array $access, string $scope, ?string $number ): array {
		$opens = self::grant( $access, $scope );
		if ( null !== $number ) {
			$ids = array( self::id_for_number( $number ), (int) $number );
		} else {
			$ids = $opens['user_id'] ? self::latest( $opens['user_id'] ) : array( $opens['order_id'] );
		}
		$orders = array_values( array_filter( array_map( static fn( int $id ): ?WC_Order => self::opened( $opens, $id ), $ids ) ) );
		return null === $number ? $orders : array_slice( $orders, 0, 1 );
	}

	/**
	 * The order with this id, if an access opens it.
	 *
	 * @param array<string, string> $access In the shape of `OrderAccess`.
	 * @param string                $scope  What a consent must cover.
	 * @param int                   $id     The order's.
	 */
	public static function order( array $access, string $scope, int $id ): ?WC_Order {
		return self::opened( self::grant( $access, $scope ), $id );
	}

	/**
	 * The id for an order number as people write it, or 0.
	 *
	 * @param string $number Such as "#1042".
	 */
	public static function id_for_number( string $number ): int {
		// phpcs:ignore WordPress.NamingConventions.PrefixAllGlobals -- Plugins that renumber orders answer WooCommerce's filter.
		$id = apply_filters( 'woocommerce_shortcode_order_tracking_order_id', ltrim( $number, '# ' ) );
		return is_scalar( $id ) && ctype_digit( (string) $id ) ? (int) $id : 0;
	}

	/**
	 * An order that a shopper has placed, and the shop has not thrown away.
	 *
	 * @param int $id Its id.
	 */
	public static function placed( int $id ): ?WC_Order {
		$order = $id ? wc_get_order( $id ) : null;
		return $order instanceof WC_Order && 'shop_order' === $order->get_type() && ! $order->has_status( array( 'checkout-draft', 'auto-draft', 'draft', 'trash' ) ) ? $order : null;
	}

	/**
	 * The account or the one order that an access opens.
	 *
	 * @param array<string, string> $access In the shape of `OrderAccess`.
	 * @param string                $scope  What a consent must cover.
	 * @return array{user_id: int, order_id: int, by_token: bool}
	 * @throws Refusal If the consent has ended, or does not cover this.
	 */
	private static function grant( array $access, string $scope ): array {
		$consent = isset( $access['order'] ) ? null : Consents::find( $access['consent'] ?? '' );
		if ( ! isset( $access['order'] ) && ! in_array( $scope, $consent['scopes'] ?? array(), true ) ) {
			throw new Refusal( 'no_consent', 'The shopper has not consented to this.' );
		}
		return array(
			'user_id'  => $consent['user_id'] ?? 0,
			'order_id' => $consent['order_id'] ?? (int) $access['order'],
			'by_token' => ! $consent,
		);
	}

	/**
	 * An order, if it is among those opened. A token opens only an order that a mandate made.
	 *
	 * @param array{user_id: int, order_id: int, by_token: bool} $opens What `grant` gave.
	 * @param int                                                $id    The order's.
	 */
	private static function opened( array $opens, int $id ): ?WC_Order {
		$order = self::placed( $id );
		if ( ! $order || ( $opens['by_token'] && ! $order->meta_exists( Checkout::MANDATE ) ) ) {
			return null;
		}
		return ( $opens['user_id'] ? $order->get_customer_id() === $opens['user_id'] : $id === $opens['order_id'] ) ? $order : null;
	}

	/**
	 * The ids of an account's latest orders.
	 *
	 * @param int $user_id The account.
	 * @return int[]
	 */
	private static function latest( int $user_id ): array {
		$query = array(
			'customer_id' => $user_id,
			'type'        => 'shop_order',
			'status'      => array_diff( array_keys( wc_get_order_statuses() ), array( 'wc-checkout-draft' ) ),
			'limit'       => self::RECENT,
		);
		return array_map( static fn( WC_Order $order ): int => $order->get_id(), (array) wc_get_orders( $query ) );
	}
}
