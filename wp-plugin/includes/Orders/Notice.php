<?php
/**
 * A page that stops a shopper to tell them something.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

/**
 * WooCommerce's own notices are not shown by every theme and checkout, and these must be seen.
 */
final class Notice {
	/**
	 * Shows the page, uncached, and ends the request.
	 *
	 * @param int                   $status  The HTTP status.
	 * @param string                $message Plain text.
	 * @param array<string, string> $choices The label of each address to go on to.
	 * @return never
	 */
	public static function show( int $status, string $message, array $choices = array() ): void {
		$buttons = '';
		foreach ( $choices ? $choices : array( home_url( '/' ) => __( 'Go to the shop', 'lintel' ) ) as $url => $label ) {
			$buttons .= sprintf( '<a class="button button-large" href="%s">%s</a> ', esc_url( $url ), esc_html( $label ) );
		}
		wp_die(
			wp_kses_post( '<p>' . esc_html( $message ) . "</p><p>$buttons</p>" ),
			esc_html( get_bloginfo( 'name' ) ),
			array( 'response' => (int) $status )
		);
	}
}
