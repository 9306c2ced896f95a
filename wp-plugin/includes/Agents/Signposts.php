<?php
/**
 * Links from the shop's pages to its discovery documents.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Agents;

use Lintel\Connection;

/**
 * They are built from options that WordPress has already loaded, so they cost a page no query.
 */
final class Signposts {
	private const PATHS = array(
		'mcp'          => '.well-known/mcp/server-card.json',
		'service-desc' => '.well-known/agent-card.json',
		'ai-catalog'   => '.well-known/ai-catalog.json',
		'ard'          => '.well-known/ard.json',
		'api-catalog'  => '.well-known/api-catalog',
		'describedby'  => 'llms.txt',
	);

	/**
	 * Adds them to every page of the storefront.
	 */
	public static function register(): void {
		add_action( 'template_redirect', array( self::class, 'send_header' ), 11 );
		add_action( 'wp_head', array( self::class, 'print_tags' ) );
	}

	/**
	 * The value of a `Link` header.
	 *
	 * @param Connection $connection This site's connection.
	 */
	public static function header( Connection $connection ): string {
		$links = array();
		foreach ( self::PATHS as $relation => $path ) {
			$links[] = sprintf( '<%s>; rel="%s"', esc_url_raw( Documents::url( $connection, $path ) ), $relation );
		}
		return implode( ', ', $links );
	}

	/**
	 * Sends the header, beside any others of that name.
	 */
	public static function send_header(): void {
		$connection = Connection::current();
		if ( $connection && ! headers_sent() ) {
			header( 'Link: ' . self::header( $connection ), false );
		}
	}

	/**
	 * Prints the same links as tags, which outlive a page cache that drops headers.
	 */
	public static function print_tags(): void {
		$connection = Connection::current();
		if ( ! $connection ) {
			return;
		}
		foreach ( self::PATHS as $relation => $path ) {
			printf( '<link rel="%s" href="%s">' . "\n", esc_attr( $relation ), esc_url( Documents::url( $connection, $path ) ) );
		}
	}
}
