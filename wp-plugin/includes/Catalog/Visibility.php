<?php
/**
 * Which products agents may see.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Settings;
use WC_Product;

/**
 * Those that a logged-out shopper can find, less those that the owner has excluded. No other
 * product ever leaves WordPress.
 */
final class Visibility {
	/**
	 * Excluded products, by id.
	 *
	 * @var array<int|string, int>
	 */
	private array $products;

	/**
	 * Excluded categories and all below them.
	 *
	 * @var int[]
	 */
	public array $categories;

	/**
	 * Reads the owner's exclusions.
	 */
	public function __construct() {
		$settings         = Settings::get();
		$this->products   = array_flip( $settings['excluded_products'] );
		$this->categories = Categories::with_descendants( wp_parse_id_list( $settings['excluded_categories'] ) );
	}

	/**
	 * A product that is not a variation, if agents may see it.
	 *
	 * @param int $id A post's id.
	 */
	public function product( int $id ): ?WC_Product {
		$post = $id > 0 ? get_post( $id ) : null;
		if ( ! $post || 'product' !== $post->post_type || 'publish' !== $post->post_status || '' !== $post->post_password ) {
			return null;
		}
		$product = wc_get_product( $id );
		$visible = $product
			&& 'hidden' !== $product->get_catalog_visibility()
			&& ! $this->excludes_product( $product )
			&& self::passes_other_plugins( $id );
		return $visible ? $product : null;
	}

	/**
	 * Whether the owner has excluded a product, by name or by category.
	 *
	 * @param WC_Product $product The product.
	 */
	public function excludes_product( WC_Product $product ): bool {
		return $this->excludes( $product->get_id() ) || array_intersect( $product->get_category_ids(), $this->categories );
	}

	/**
	 * Whether the owner has excluded a product or a variation by name.
	 *
	 * @param int $id Its id.
	 */
	public function excludes( int $id ): bool {
		return isset( $this->products[ $id ] );
	}

	/**
	 * Membership plugins hide products through WooCommerce's filter. WPML and Polylang keep a
	 * product for each language, of which only the default language's is listed.
	 *
	 * @param int $id A product's id.
	 */
	private static function passes_other_plugins( int $id ): bool {
		// phpcs:disable WordPress.NamingConventions.PrefixAllGlobals -- These are other plugins' hooks.
		$original = apply_filters( 'wpml_object_id', $id, 'product', true, apply_filters( 'wpml_default_language', null ) );
		return (int) $original === $id && apply_filters( 'woocommerce_product_is_visible', true, $id );
		// phpcs:enable
	}
}
