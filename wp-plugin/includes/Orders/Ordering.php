<?php
/**
 * The `appraise`, `order` and `mandates` operations.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Catalog\Offers;
use Lintel\Connector\Input;
use Lintel\Connector\Refusal;
use Lintel\Connector\Shape;
use Lintel\Connector\Shopper;
use Lintel\Settings;
use WC_Product;

/**
 * The edge decides whether an order may be made. The shop prices it, and makes it at most once.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Ordering {
	/**
	 * Prices an order for the edge to judge.
	 *
	 * @param array<string, mixed> $basket In the shape of `ShopOrder`.
	 * @return array<string, mixed>
	 */
	public static function appraise( array $basket ): array {
		return Shopper::with_empty_cart(
			static function () use ( $basket ): array {
				Checkout::prepare( $basket );
				return self::appraise_cart();
			}
		);
	}

	/**
	 * The prepared cart as the guardrails see it, with the guardrails as they stand.
	 *
	 * @return array<string, mixed>
	 */
	public static function appraise_cart(): array {
		$cart     = WC()->cart;
		$currency = Offers::pricing()['currency'];
		return array(
			'currency'   => $currency,
			'guardrails' => Settings::for_json()['guardrails'],
			'facts'      => array(
				'total'    => Quote::decimal( $cart->get_total( 'edit' ) ),
				'currency' => $currency['code'],
				'country'  => $cart->needs_shipping() ? WC()->customer->get_shipping_country() : WC()->customer->get_billing_country(),
				'lines'    => array_map( static fn( array $item ): array => self::line( $item['data'], (int) $item['quantity'] ), array_values( $cart->get_cart() ) ),
			),
		);
	}

	/**
	 * A line of `OrderFacts` in shared/orders.ts.
	 *
	 * @param WC_Product $item     A product or a variation.
	 * @param int        $quantity How many.
	 * @return array<string, mixed>
	 */
	public static function line( WC_Product $item, int $quantity ): array {
		$product_id = Cart::product_id( $item );
		return array(
			'ids'        => array( (string) $product_id, (string) $item->get_id() ),
			'categories' => array_map( 'strval', array_values( wc_get_product_cat_ids( $product_id ) ) ),
			'quantity'   => $quantity,
		);
	}

	/**
	 * Makes or queues a mandate's order, unless it has been seen before.
	 *
	 * @param Input $input The operation's.
	 * @return array<string, mixed>
	 */
	public static function order( Input $input ): array {
		// Once it has begun, the order is finished whether or not the caller is still there.
		ignore_user_abort( true );
		$reference = $input->string( 'reference', Shape::ORDER_REFERENCE );
		$state     = Mandates::exclusively( $reference, static fn(): array => Standing::of( Standing::tidy( $reference ) ?? self::begin( $input ) ) );
		return array(
			'currency' => Offers::pricing()['currency'],
			'mandate'  => $state ?? Mandates::BUSY,
		);
	}

	/**
	 * What has become of some mandates.
	 *
	 * @param string[] $references Which.
	 * @param string[] $close      Those to bar if the shop has not seen them.
	 * @return array<string, mixed>
	 */
	public static function states( array $references, array $close ): array {
		return array(
			'currency' => Offers::pricing()['currency'],
			'mandates' => array_map( static fn( string $reference ): array => Standing::read_or_busy( $reference, in_array( $reference, $close, true ) ), $references ),
		);
	}

	/**
	 * The owner's name for an agent. The edge's list of trusted agents may be behind this one.
	 *
	 * @param array<string, string> $agent Its id and public key.
	 * @throws Refusal If that key is no longer trusted.
	 */
	public static function trusted_name( array $agent ): string {
		foreach ( Settings::get()['trusted_agents'] as $trusted ) {
			if ( $trusted['id'] === $agent['id'] && $trusted['public_key'] === $agent['public_key'] ) {
				return $trusted['name'];
			}
		}
		throw new Refusal( 'mandate_not_trusted', __( 'The shop no longer trusts this agent.', 'lintel' ) );
	}

	/**
	 * Acts on a new mandate. A refusal is written down, so every try with it gets the same answer.
	 *
	 * @param Input $input The operation's.
	 * @return Row
	 * @throws Refusal If the database fails.
	 */
	private static function begin( Input $input ): array {
		$details = array(
			'action'      => 'place_order',
			'fingerprint' => $input->string( 'fingerprint' ),
			'mandate'     => $input->object( 'mandate' ),
			'agent'       => $input->object( 'agent' ),
			'basket'      => $input->object( 'basket' ),
		);
		$ceiling = $input->object( 'ceiling' );
		$row     = Mandates::add( $input->string( 'reference' ), 'placing', $details );
		try {
			$row = Shopper::with_empty_cart(
				static function () use ( $input, $row, $details, $ceiling ): array {
					$name = self::trusted_name( $details['agent'] );
					Checkout::prepare( $details['basket'] );
					return $input->has( 'referral' )
						? Queue::add( $row, $name, $ceiling, $input->object( 'referral' ) )
						: Checkout::place( $row, $ceiling, $name );
				}
			);
		} catch ( Refusal $refusal ) {
			if ( 'database_failed' === $refusal->reason ) {
				throw $refusal;
			}
			return Mandates::close( $row, $refusal->reason, $refusal->getMessage() );
		}
		return Checkout::finish( $row );
	}
}
