<?php
/**
 * Block work that an operation seldom needs.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

/**
 * WooCommerce's blocks, and every block's patterns and styles, are a large part of the work of
 * starting. They wait until something parses blocks, as an order's email may. WordPress's own
 * blocks still load, since other plugins count on finding them.
 */
final class LateBlocks {
	private const CAN_WAIT = '/register_\w*(block|ptk)_patterns|BlockTypesController::register_blocks$|Blocks\\\\AssetsController::|^(register_core_block_style_handles|_wp_register_default_icons|WP_Block_Supports::init)$/';

	/**
	 * What was taken off `init`, in its order.
	 *
	 * @var callable[]
	 */
	private static array $waiting = array();

	/**
	 * Runs first on `init`.
	 */
	public static function put_off(): void {
		global $wp_filter;
		foreach ( $wp_filter['init']->callbacks as $priority => $callbacks ) {
			foreach ( array_column( $callbacks, 'function' ) as $callback ) {
				if ( is_callable( $callback, true, $name ) && preg_match( self::CAN_WAIT, $name ) ) {
					remove_action( 'init', $callback, $priority );
					self::$waiting[] = $callback;
				}
			}
		}
		add_action( 'wp_loaded', static fn() => add_filter( 'block_parser_class', array( self::class, 'catch_up' ) ) );
	}

	/**
	 * Does what was put off, once.
	 *
	 * @param string $parser The filtered value, which is left as it is.
	 * @return string
	 */
	public static function catch_up( $parser ) {
		foreach ( array_splice( self::$waiting, 0 ) as $callback ) {
			$callback();
		}
		return $parser;
	}
}
