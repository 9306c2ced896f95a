<?php
/**
 * Loads each class from the file named after it.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel;

defined( 'ABSPATH' ) || exit;

spl_autoload_register(
	static function ( string $name ): void {
		$file = __DIR__ . strtr( (string) substr( $name, strlen( __NAMESPACE__ ) ), '\\', '/' ) . '.php';
		if ( 0 === strpos( $name, __NAMESPACE__ . '\\' ) && is_file( $file ) ) {
			require $file;
		}
	}
);
