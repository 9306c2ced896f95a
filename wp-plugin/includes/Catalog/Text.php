<?php
/**
 * A product's descriptions.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use WC_Product;

/**
 * They go as they are stored, and the edge cleans them. But a shortcode that encloses text may keep
 * it from a logged-out shopper, and only WordPress can tell, by running it.
 */
final class Text {
	/** Bytes of markup, which leaves more plain text than the edge keeps. */
	private const MAX_BYTES = 40000;

	/**
	 * A description's markup.
	 *
	 * @param WC_Product $product Whose it is.
	 * @param string     $stored  The description.
	 */
	public static function read( WC_Product $product, string $stored ): string {
		if ( false !== strpos( $stored, '[/' ) ) {
			// phpcs:disable WordPress.WP.GlobalVariablesOverride, WordPress.NamingConventions.PrefixAllGlobals -- Shortcodes expect their page's.
			$GLOBALS['post']    = get_post( $product->get_id() );
			$GLOBALS['product'] = $product;
			// phpcs:enable
			// One that encloses nothing, such as a list of other products, says nothing about this one.
			$skip_empty = static fn( $output, $tag, $attributes, array $match ) => '' === ( $match[5] ?? '' ) ? '' : $output;
			add_filter( 'pre_do_shortcode_tag', $skip_empty, 10, 4 );
			$stored     = do_shortcode( $stored );
			remove_filter( 'pre_do_shortcode_tag', $skip_empty );
		}
		return mb_strcut( $stored, 0, self::MAX_BYTES );
	}
}
