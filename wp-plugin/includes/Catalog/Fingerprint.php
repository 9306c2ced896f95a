<?php
/**
 * A digest of what every listing depends on.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Connection;
use Lintel\Plugin;

/**
 * When it changes, the edge reads the whole catalog again. It is taken from the data itself, so it
 * also catches a change that no hook reported.
 */
final class Fingerprint {
	private const PRICE_OPTIONS = array(
		'woocommerce_currency',
		'woocommerce_currency_pos',
		'woocommerce_price_num_decimals',
		'woocommerce_price_decimal_sep',
		'woocommerce_price_thousand_sep',
		'woocommerce_calc_taxes',
		'woocommerce_prices_include_tax',
		'woocommerce_tax_display_shop',
		'woocommerce_tax_based_on',
		'woocommerce_tax_round_at_subtotal',
		'woocommerce_default_country',
		'woocommerce_store_postcode',
		'woocommerce_store_city',
	);

	public const OPTIONS = array(
		...self::PRICE_OPTIONS,
		'permalink_structure',
		'woocommerce_permalinks',
		'woocommerce_manage_stock',
		'woocommerce_hide_out_of_stock_items',
		'woocommerce_stock_format',
		'woocommerce_notify_low_stock_amount',
		// Plugins that change prices or hide products come and go.
		'active_plugins',
	);

	/**
	 * The digests, in the shape of `Fingerprint` in shared/connector.ts.
	 *
	 * @param Connection $connection This site's connection.
	 * @return array{prices: string, all: string}
	 */
	public static function take( Connection $connection ): array {
		wp_prime_option_caches( self::OPTIONS );
		$rates = array_map( array( \WC_Tax::class, 'get_rates' ), array( '', ...\WC_Tax::get_tax_class_slugs() ) );
		return array(
			'prices' => self::digest( $rates, array_map( 'get_option', self::PRICE_OPTIONS ) ),
			'all'    => self::digest(
				$rates,
				array_map( 'get_option', self::OPTIONS ),
				array_column( wc_get_attribute_taxonomies(), 'attribute_label' ),
				Categories::read(),
				Plugin::VERSION,
				$connection->watching_since
			),
		);
	}

	/**
	 * A digest of some values.
	 *
	 * @param mixed ...$values Anything that JSON can hold.
	 */
	private static function digest( ...$values ): string {
		return md5( (string) wp_json_encode( $values, JSON_INVALID_UTF8_SUBSTITUTE ) );
	}
}
