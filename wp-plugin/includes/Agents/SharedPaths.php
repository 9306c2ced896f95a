<?php
/**
 * Paths that the owner or another plugin may already use.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Agents;

use Lintel\Http\Request;

/**
 * Lintel answers these last, when WordPress is about to say that nothing is there. No list of SEO
 * plugins is needed: whoever answers first keeps the path, and that is noted for the owner.
 */
final class SharedPaths {
	public const PATHS = array( 'llms.txt', 'agent' );

	private const OPTION = 'lintel_paths_taken';

	/**
	 * Lets WordPress run, and calls back if nothing else has answered.
	 *
	 * @param string          $path   One of `PATHS`.
	 * @param callable():void $answer Sends our document.
	 */
	public static function if_vacant( string $path, callable $answer ): void {
		$taken = true;
		// WordPress would otherwise guess that /agent means /agent-of-change.
		add_filter( 'redirect_canonical', static fn( $url ) => self::is_vacant() ? false : $url );
		add_action(
			'template_redirect',
			static function () use ( $answer, &$taken ): void {
				if ( self::is_vacant() ) {
					$taken = false;
					$answer();
				}
			},
			PHP_INT_MAX
		);
		add_action(
			'shutdown',
			static function () use ( $path, &$taken ): void {
				self::note( $path, $taken );
			}
		);
	}

	/**
	 * Whether something else answered the last request for a path.
	 *
	 * @param string $path Any document's.
	 */
	public static function is_taken( string $path ): bool {
		return ! empty( get_option( self::name( $path ) )['taken'] );
	}

	/**
	 * Whether WordPress found nothing. Under plain permalinks it takes any path for the home page.
	 */
	private static function is_vacant(): bool {
		return is_404() || ! get_option( 'permalink_structure' );
	}

	/**
	 * Notes who answered. A query string can make WordPress answer anything, so it says nothing.
	 *
	 * @param string $path  One of `PATHS`.
	 * @param bool   $taken Whether something else did.
	 */
	private static function note( string $path, bool $taken ): void {
		if ( 'GET' === Request::server( 'REQUEST_METHOD' ) && '' === Request::server( 'QUERY_STRING' ) && self::is_taken( $path ) !== $taken ) {
			update_option( self::name( $path ), array( 'format' => 1 ) + compact( 'taken' ), false );
		}
	}

	/**
	 * Each path has its own option, so that requests for both at once lose nothing.
	 *
	 * @param string $path Any document's.
	 */
	private static function name( string $path ): string {
		return self::OPTION . '_' . sanitize_key( $path );
	}
}
