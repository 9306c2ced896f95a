<?php
/**
 * Plain text for people.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel;

/**
 * WooCommerce gives names, prices and errors as HTML, which an email or an agent would show as it is.
 */
final class Plain {
	/**
	 * HTML as plain text.
	 *
	 * @param string $html What WooCommerce gave.
	 */
	public static function text( string $html ): string {
		return html_entity_decode( wp_strip_all_tags( $html ), ENT_QUOTES, 'UTF-8' );
	}

	/**
	 * An amount of money as plain text.
	 *
	 * @param string $amount   In major units.
	 * @param string $currency Its code.
	 */
	public static function price( string $amount, string $currency ): string {
		return self::text( wc_price( (float) $amount, compact( 'currency' ) ) );
	}

	/**
	 * A date and time as the shop writes them.
	 *
	 * @param int $time Unix seconds.
	 */
	public static function time( int $time ): string {
		return (string) wp_date( wc_date_format() . ' ' . wc_time_format(), $time );
	}
}
