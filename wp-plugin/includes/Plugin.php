<?php
/**
 * The plugin's life, from loading to uninstalling.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel;

use Automattic\WooCommerce\Utilities\FeaturesUtil;
use Lintel\Admin\AuditRoutes;
use Lintel\Admin\CustomSkillRoutes;
use Lintel\Admin\HealthRoutes;
use Lintel\Admin\OrderRoutes;
use Lintel\Admin\Page;
use Lintel\Admin\Privacy;
use Lintel\Admin\Routes;
use Lintel\Agents\Signposts;
use Lintel\Catalog\Reporter;
use Lintel\Catalog\Watcher;
use Lintel\Consent\Hooks as ConsentHooks;
use Lintel\Edge\Client;
use Lintel\Edge\Pairing;
use Lintel\Health\Alarm;
use Lintel\Health\SiteHealth;
use Lintel\Http\Router;
use Lintel\Orders\Hooks as OrderHooks;

/**
 * Ties the parts to WordPress.
 */
final class Plugin {
	public const VERSION = '0.1.0';

	/**
	 * Runs as the plugin's file is included, which is before WooCommerce has started.
	 *
	 * @param string $file The plugin's main file.
	 */
	public static function load( string $file ): void {
		Router::route();

		Watcher::register();
		if ( Connection::is_loaded() ) {
			Signposts::register();
			add_action( 'shutdown', array( Alarm::class, 'look_if_convenient' ), PHP_INT_MAX );
		}
		OrderHooks::register();
		ConsentHooks::register();
		register_activation_hook( $file, array( self::class, 'activate' ) );
		register_deactivation_hook( $file, array( self::class, 'deactivate' ) );
		foreach ( array( Routes::class, AuditRoutes::class, CustomSkillRoutes::class, HealthRoutes::class, OrderRoutes::class ) as $routes ) {
			add_action( 'rest_api_init', array( $routes, 'register' ) );
		}
		add_filter( 'site_status_tests', array( SiteHealth::class, 'add_test' ) );
		add_action( 'admin_init', array( Privacy::class, 'suggest' ) );
		add_action( 'admin_menu', static fn() => Page::register( $file ) );
		add_action(
			'before_woocommerce_init',
			static function () use ( $file ): void {
				FeaturesUtil::declare_compatibility( 'custom_order_tables', $file );
				FeaturesUtil::declare_compatibility( 'cart_checkout_blocks', $file );
			}
		);
	}

	/**
	 * Whether WooCommerce is running. It is known only once all plugins have loaded.
	 */
	public static function has_woocommerce(): bool {
		return function_exists( 'WC' );
	}

	/**
	 * Nobody watched the catalog while the plugin was off, so the edge must read it again.
	 */
	public static function activate(): void {
		$connection = Connection::current();
		if ( $connection ) {
			$connection->save();
			Reporter::shop_changed();
		}
	}

	/**
	 * Closes the shop to agents, as the edge's copy would go out of date. The connection is kept.
	 *
	 * @param bool $network_wide Whether it is being switched off for a whole network.
	 */
	public static function deactivate( $network_wide ): void {
		self::on_sites(
			(bool) $network_wide,
			static function (): void {
				$connection = Connection::current();
				if ( $connection ) {
					Client::call( $connection, 'status', array( 'profile' => Profile::closed() ) );
				}
			}
		);
	}

	/**
	 * Leaves nothing behind.
	 */
	public static function uninstall(): void {
		self::on_sites(
			is_multisite(),
			static function (): void {
				Pairing::disconnect();
				delete_option( Settings::OPTION );
			}
		);
	}

	/**
	 * Runs a task on this site, or on each site of the network.
	 *
	 * @param bool            $all  Whether to visit every site.
	 * @param callable():void $task What to do on each.
	 */
	private static function on_sites( bool $all, callable $task ): void {
		if ( ! $all ) {
			$task();
			return;
		}
		foreach ( get_sites( array( 'number' => 0 ) ) as $site ) {
			switch_to_blog( (int) $site->blog_id );
			$task();
			restore_current_blog();
		}
	}
}
