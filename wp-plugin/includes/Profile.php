<?php
/**
 * What the site tells the edge about itself.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel;

/**
 * Takes snapshots in the shape of `Profile` in shared/admin.ts.
 */
final class Profile {
	/**
	 * A snapshot dated from the start of this request, when WordPress read its options. So a slow
	 * request cannot overwrite, at the edge, a setting that was saved while it ran.
	 *
	 * @return array<string, mixed>
	 */
	public static function as_loaded(): array {
		return self::at( microtime( true ) - timer_float() );
	}

	/**
	 * A snapshot for a request that has just changed a setting.
	 *
	 * @return array<string, mixed>
	 */
	public static function as_saved(): array {
		return self::at( microtime( true ) );
	}

	/**
	 * A snapshot that closes the shop to agents, whatever the settings say.
	 *
	 * @return array<string, mixed>
	 */
	public static function closed(): array {
		$profile                       = self::as_saved();
		$profile['settings']['paused'] = true;
		return $profile;
	}

	/**
	 * Whether WooCommerce hides the shop from visitors.
	 */
	public static function is_coming_soon(): bool {
		return 'yes' === get_option( 'woocommerce_coming_soon' );
	}

	/**
	 * Takes a snapshot.
	 *
	 * @param float $time Unix seconds.
	 * @return array<string, mixed>
	 */
	private static function at( float $time ): array {
		global $wp_rewrite;
		return array(
			'version'           => round( $time * 1000, 3 ),
			'plugin_version'    => Plugin::VERSION,
			'name'              => mb_substr( (string) get_option( 'blogname' ), 0, 500 ),
			'tagline'           => mb_substr( (string) get_option( 'blogdescription' ), 0, 1000 ),
			'language'          => strtr( get_locale(), '_', '-' ),
			'pretty_permalinks' => $wp_rewrite->using_mod_rewrite_permalinks(),
			'woocommerce'       => Plugin::has_woocommerce(),
			'coming_soon'       => self::is_coming_soon(),
			'settings'          => wp_array_slice_assoc( Settings::for_json(), array( 'paused', 'skills', 'endpoint', 'trusted_agents' ) ),
		);
	}
}
