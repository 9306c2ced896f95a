<?php
/**
 * The admin screen.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Orders\Queue;
use Lintel\Plugin;

/**
 * An empty page, which the TypeScript in src/ fills.
 */
final class Page {
	/**
	 * Who may use Lintel: whoever manages the shop or, without one, the site.
	 */
	public static function capability(): string {
		return Plugin::has_woocommerce() ? 'manage_woocommerce' : 'manage_options';
	}

	/**
	 * Adds the menu item, and a link to it in the list of plugins.
	 *
	 * @param string $file The plugin's main file.
	 */
	public static function register( string $file ): void {
		$title = __( 'Lintel', 'lintel' );
		$hook  = add_menu_page( $title, $title . self::waiting_count(), self::capability(), 'lintel', array( self::class, 'render' ), 'dashicons-rest-api', 57 );
		add_action( "admin_print_styles-$hook", static fn() => self::enqueue( $file ) );

		$link = sprintf( '<a href="%s">%s</a>', esc_url( menu_page_url( 'lintel', false ) ), esc_html__( 'Settings', 'lintel' ) );
		add_filter( 'plugin_action_links_' . plugin_basename( $file ), static fn( array $links ): array => array_merge( array( $link ), $links ) );
	}

	/**
	 * Prints the element that the script mounts on.
	 */
	public static function render(): void {
		printf( '<div id="lintel-admin" data-shop="%s"></div>', esc_attr( (string) wp_json_encode( (object) self::shop(), JSON_HEX_AMP ) ) );
	}

	/**
	 * The menu item's count of requests that await approval. WordPress hides it at zero.
	 */
	private static function waiting_count(): string {
		$count = Plugin::has_woocommerce() ? Queue::count() : 0;
		return sprintf( ' <span class="awaiting-mod count-%1$d" data-count="%1$d">%2$s</span>', $count, number_format_i18n( $count ) );
	}

	/**
	 * What the order settings need to know of WooCommerce: `Shop` of src/shop.ts.
	 *
	 * @return array<string, mixed>
	 */
	private static function shop(): array {
		if ( ! Plugin::has_woocommerce() ) {
			return array();
		}
		$countries = WC()->countries;
		return array(
			'currency'  => strtoupper( get_woocommerce_currency() ),
			'country'   => $countries->get_base_country(),
			'countries' => (object) array_map( 'html_entity_decode', $countries->get_allowed_countries() + $countries->get_shipping_countries() ),
			'gateways'  => array_keys( wp_list_filter( WC()->payment_gateways()->payment_gateways(), array( 'enabled' => 'yes' ) ) ),
		);
	}

	/**
	 * Adds the built script and styles.
	 *
	 * @param string $file The plugin's main file.
	 */
	private static function enqueue( string $file ): void {
		$asset = require dirname( $file ) . '/build/index.asset.php';
		wp_enqueue_script( 'lintel-admin', plugins_url( 'build/index.js', $file ), $asset['dependencies'], $asset['version'], true );
		wp_set_script_translations( 'lintel-admin', 'lintel', dirname( $file ) . '/languages' );
		wp_enqueue_style( 'lintel-admin', plugins_url( 'build/index.css', $file ), array( 'wp-components' ), $asset['version'] );
		wp_style_add_data( 'lintel-admin', 'rtl', 'replace' );
	}
}
