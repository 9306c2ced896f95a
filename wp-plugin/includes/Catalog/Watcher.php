<?php
/**
 * Notices changes to the catalog.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Settings;

/**
 * No one hook sees them all: stock changes and imports do not save the post, and trashing does not
 * update the product. What no hook sees, the edge's routine scan finds.
 */
final class Watcher {
	private const POST_HOOKS = array(
		'save_post',
		'before_delete_post',
		'set_object_terms',
		'deleted_term_relationships',
		'woocommerce_update_product',
		'woocommerce_update_product_variation',
		'woocommerce_updated_product_stock',
	);

	/** For importers and stock tools that write these without going through WooCommerce. */
	private const META_KEYS = array( '_price', '_regular_price', '_sale_price', '_stock', '_stock_status', '_manage_stock', '_backorders', '_sku', '_thumbnail_id' );

	private const SHOP_HOOKS = array(
		'created_product_cat',
		'delete_product_cat',
		'woocommerce_attribute_updated',
		'woocommerce_tax_rate_added',
		'woocommerce_tax_rate_updated',
		'woocommerce_tax_rate_deleted',
		'woocommerce_update_options',
		'woocommerce_after_shipping_zone_object_save',
	);

	private const SHOP_OPTIONS = array( 'blogname', 'blogdescription', 'woocommerce_coming_soon' );

	/**
	 * Adds the hooks.
	 */
	public static function register(): void {
		foreach ( self::POST_HOOKS as $hook ) {
			add_action( $hook, array( self::class, 'post_changed' ) );
		}
		foreach ( array( 'added_post_meta', 'updated_post_meta', 'deleted_post_meta' ) as $hook ) {
			add_action( $hook, array( self::class, 'meta_changed' ), 10, 3 );
		}
		foreach ( self::SHOP_HOOKS as $hook ) {
			add_action( $hook, array( Reporter::class, 'shop_changed' ), 10, 0 );
		}
		add_action( 'added_option', array( self::class, 'option_changed' ) );
		add_action( 'updated_option', array( self::class, 'option_changed' ) );
		add_action( 'edited_term', array( self::class, 'term_changed' ), 10, 3 );
		add_action( 'add_option_' . Settings::OPTION, static fn( $name, $now ) => self::exclusions_changed( array(), $now ), 10, 2 );
		add_action( 'update_option_' . Settings::OPTION, array( self::class, 'exclusions_changed' ), 10, 2 );
	}

	/**
	 * Reports a post if it is a product, or its product if it is a variation.
	 *
	 * @param int|string $id A post's id.
	 */
	public static function post_changed( $id ): void {
		$post = $id && ! Guard::is_reading() ? get_post( (int) $id ) : null;
		if ( $post && 'product' === $post->post_type ) {
			Reporter::products_changed( array( $post->ID ) );
		} elseif ( $post && 'product_variation' === $post->post_type ) {
			Reporter::products_changed( array( $post->post_parent ) );
		}
	}

	/**
	 * Reports a product whose price or stock was written.
	 *
	 * @param mixed      $meta_id Unused.
	 * @param int|string $id      A post's id.
	 * @param string     $key     The field.
	 */
	public static function meta_changed( $meta_id, $id, $key ): void {
		if ( in_array( $key, self::META_KEYS, true ) ) {
			self::post_changed( $id );
		}
	}

	/**
	 * Reports a change to a setting that the edge depends on.
	 *
	 * @param string $name The option.
	 */
	public static function option_changed( $name ): void {
		if ( in_array( $name, self::SHOP_OPTIONS, true ) || in_array( $name, Fingerprint::OPTIONS, true ) ) {
			Reporter::shop_changed();
		}
	}

	/**
	 * Reports the products that carry a renamed tag, brand or option value. Categories are part of
	 * the fingerprint.
	 *
	 * @param int    $id               The term.
	 * @param int    $term_taxonomy_id Unused.
	 * @param string $taxonomy         Its taxonomy.
	 */
	public static function term_changed( $id, $term_taxonomy_id, $taxonomy ): void {
		if ( 'product_cat' === $taxonomy ) {
			// It may have moved under an excluded category, which cannot wait for a scan.
			$excluded = in_array( $id, ( new Visibility() )->categories, true );
			self::report_terms( $excluded ? Categories::with_descendants( array( $id ) ) : array(), $taxonomy );
		} elseif ( is_object_in_taxonomy( 'product', $taxonomy ) ) {
			self::report_terms( array( $id ), $taxonomy );
		}
	}

	/**
	 * Reports the products that the owner has just excluded or let back in, so that it takes effect
	 * without waiting for a scan.
	 *
	 * @param array<string, mixed> $before The settings as they were.
	 * @param array<string, mixed> $now    The settings as they are.
	 */
	public static function exclusions_changed( $before, $now ): void {
		$moved = static function ( string $key ) use ( $before, $now ): array {
			list( $was, $is ) = array( $before[ $key ] ?? array(), $now[ $key ] ?? array() );
			return wp_parse_id_list( array_merge( array_diff( $was, $is ), array_diff( $is, $was ) ) );
		};
		foreach ( $moved( 'excluded_products' ) as $id ) {
			self::post_changed( $id );
		}
		if ( $moved( 'excluded_categories' ) ) {
			self::report_terms( Categories::with_descendants( $moved( 'excluded_categories' ) ), 'product_cat' );
		}
	}

	/**
	 * Reports the products that have any of some terms.
	 *
	 * @param int[]  $ids      The terms.
	 * @param string $taxonomy Their taxonomy.
	 */
	private static function report_terms( array $ids, string $taxonomy ): void {
		$products = $ids ? get_objects_in_term( $ids, $taxonomy ) : array();
		Reporter::products_changed( is_array( $products ) ? wp_parse_id_list( $products ) : array() );
	}
}
