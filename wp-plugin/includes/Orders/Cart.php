<?php
/**
 * Puts an agent's basket in WooCommerce's cart.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Automattic\WooCommerce\StoreApi\Exceptions\RouteException;
use Automattic\WooCommerce\StoreApi\Utilities\CartController;
use Lintel\Catalog\Variations;
use Lintel\Catalog\Visibility;
use Lintel\Connector\Refusal;
use WC_Product;
use WC_Product_Attribute;

/**
 * WooCommerce shrinks quantities and ignores unknown rates without a word, so each step is checked.
 * A basket has the shape of `ShopBasket` in shared/connector.ts.
 */
final class Cart {
	/**
	 * Fills an empty cart, and says whether the basket's coupon applies.
	 *
	 * @param array<string, mixed> $basket What to put in it.
	 * @throws Refusal If the shop does not sell exactly that.
	 */
	public static function fill( array $basket ): bool {
		$addresses = $basket['addresses'] ?? null;
		if ( $addresses ) {
			Destination::set( $addresses );
		}
		self::add_lines( $basket['lines'] );
		if ( $addresses && ! WC()->cart->needs_shipping() ) {
			// Tax follows the shipping address, which would then be free to choose.
			Destination::set( array( 'shipping' => $addresses['billing'] ) + $addresses );
		}
		$coupon_applied = isset( $basket['coupon'] ) && self::apply_coupon( $basket['coupon'] );
		self::total( (bool) $addresses, $basket['shipping_rate'] ?? null );
		return $coupon_applied;
	}

	/**
	 * Totals the cart, with shipping if it has somewhere to go.
	 *
	 * @param bool        $addressed Whether the customer has a destination.
	 * @param string|null $rate      The shipping rate wanted.
	 */
	public static function total( bool $addressed, ?string $rate ): void {
		// Without an address, the rates would be those to the shop's own door.
		$has_address = static fn(): bool => $addressed;
		// A quote has no street, which a shop may otherwise want before it shows rates.
		$not_needed = static fn(): string => 'no';
		add_filter( 'woocommerce_cart_ready_to_calc_shipping', $has_address );
		add_filter( 'pre_option_woocommerce_shipping_cost_requires_address', $not_needed );
		try {
			WC()->shipping()->reset_shipping();
			WC()->cart->calculate_totals();
			if ( $addressed && WC()->cart->needs_shipping() ) {
				Shipping::choose( $rate );
			}
		} finally {
			remove_filter( 'woocommerce_cart_ready_to_calc_shipping', $has_address );
			remove_filter( 'pre_option_woocommerce_shipping_cost_requires_address', $not_needed );
		}
	}

	/**
	 * Adds lines to an empty cart.
	 *
	 * @param array<array{id: string, choices: string[], quantity: int}> $lines What to add.
	 * @throws Refusal If one cannot be had in full.
	 */
	public static function add_lines( array $lines ): void {
		$visibility = new Visibility();
		$controller = new CartController();
		$wanted     = array();
		// The cart would otherwise total itself after every line.
		$retotal = array( WC()->cart, 'calculate_totals' );
		remove_action( 'woocommerce_add_to_cart', $retotal, 20 );
		try {
			foreach ( $lines as $line ) {
				$item    = wc_get_product( (int) $line['id'] );
				$product = $item && ! $visibility->excludes( $item->get_id() ) ? $visibility->product( self::product_id( $item ) ) : null;
				if ( ! $item || ! $product ) {
					throw new Refusal( 'items_unavailable', __( 'An item is no longer for sale.', 'lintel' ) );
				}
				$key = $controller->add_to_cart(
					array(
						'id'        => $item->get_id(),
						'quantity'  => $line['quantity'],
						'variation' => self::open_options( $product, $item, $line['choices'] ),
					)
				);

				$wanted[ $key ] = ( $wanted[ $key ] ?? 0 ) + $line['quantity'];
				if ( (float) ( WC()->cart->get_cart_item( $key )['quantity'] ?? 0 ) !== (float) $wanted[ $key ] ) {
					/* translators: 1: a product's name, 2: a quantity */
					throw new Refusal( 'items_unavailable', sprintf( __( '%1$s cannot be bought in a quantity of %2$d.', 'lintel' ), $item->get_name(), $wanted[ $key ] ) );
				}
			}
		} catch ( RouteException $error ) {
			throw new Refusal( 'items_unavailable', $error->getMessage() );
		} finally {
			add_action( 'woocommerce_add_to_cart', $retotal, 20, 0 );
		}
		WC()->cart->calculate_totals();
		$errors = $controller->get_cart_errors();
		if ( $errors->has_errors() ) {
			throw new Refusal( 'items_unavailable', implode( ' ', $errors->get_error_messages() ) );
		}
	}

	/**
	 * Applies a coupon if the shop takes it. Why it does not is never said: that reveals a code.
	 *
	 * @param string $code As the agent gave it.
	 */
	public static function apply_coupon( string $code ): bool {
		if ( ! wc_coupons_enabled() ) {
			return false;
		}
		try {
			( new CartController() )->apply_coupon( wc_format_coupon_code( $code ) );
			return true;
		} catch ( \Exception $error ) {
			return false;
		}
	}

	/**
	 * The id of a simple product, or of a variation's parent.
	 *
	 * @param WC_Product $item Either.
	 */
	public static function product_id( WC_Product $item ): int {
		return $item->is_type( 'variation' ) ? $item->get_parent_id() : $item->get_id();
	}

	/**
	 * The values for the options that a variation leaves at "Any", as the cart takes them.
	 *
	 * @param WC_Product $product A product.
	 * @param WC_Product $item    Itself, or one of its variations.
	 * @param string[]   $choices A label for each of its options.
	 * @return array<array{attribute: string, value: string}>
	 */
	private static function open_options( WC_Product $product, WC_Product $item, array $choices ): array {
		$fixed = $item->get_attributes();
		$open  = array();
		foreach ( $product->get_attributes() as $key => $attribute ) {
			if ( ! $choices || ! $attribute instanceof WC_Product_Attribute || ! $attribute->get_variation() ) {
				continue;
			}
			$label = array_shift( $choices );
			if ( '' === ( $fixed[ $key ] ?? '' ) ) {
				$open[] = array(
					'attribute' => wc_variation_attribute_name( $attribute->get_name() ),
					'value'     => (string) array_search( $label, Variations::labels( $product, $attribute ), true ),
				);
			}
		}
		return $open;
	}
}
