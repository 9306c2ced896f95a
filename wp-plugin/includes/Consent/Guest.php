<?php
/**
 * A guest's proof that an order is theirs.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Consent;

use Lintel\Http\Request;
use Lintel\Orders\Access;
use WC_Order;

/**
 * An order that belongs to an account needs that account: its email is too easily known.
 */
final class Guest {
	/**
	 * The id of the order with this number and billing email. It is 0 for every kind of wrong try.
	 *
	 * @param string                               $number As the guest typed it.
	 * @param string                               $email  Likewise.
	 * @param callable(array<string, mixed>): bool $admit  Counts a try, and says whether it is allowed.
	 */
	public static function prove( string $number, string $email, callable $admit ): int {
		$email   = strtolower( $email );
		$id      = Access::id_for_number( $number );
		$attempt = array(
			'address'         => Request::server( 'REMOTE_ADDR' ),
			'forwarded_for'   => Request::header( 'x-forwarded-for' ),
			'trusted_proxies' => Request::trusted_proxies(),
			'order'           => wp_hash( "lintel order $id" ),
			'email'           => wp_hash( "lintel email $email" ),
		);
		$order   = $admit( $attempt ) ? Access::placed( $id ) : null;
		$matches = $order instanceof WC_Order && '' !== $email && hash_equals( strtolower( $order->get_billing_email() ), $email );
		return $matches && 0 === $order->get_customer_id() ? $id : 0;
	}
}
