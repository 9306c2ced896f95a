<?php
/**
 * Tells the owner where each document is, and who serves it.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Agents;

use Lintel\Connection;

/**
 * Builds `DiscoveryReport` of shared/audit.ts.
 */
final class DiscoveryReport {
	/**
	 * The report.
	 *
	 * @param Connection $connection This site's connection.
	 * @return array<string, mixed>
	 */
	public static function read( Connection $connection ): array {
		$copy      = DocumentStore::current( $connection );
		$documents = array();
		foreach ( array_keys( Documents::TYPES ) as $path ) {
			$url         = Documents::url( $connection, $path );
			$have_copy   = isset( $copy['documents'][ $path ] ) && Documents::is_valid( $copy['documents'][ $path ] );
			$documents[] = array(
				'path'      => $path,
				'url'       => $url,
				'served_by' => self::rival( $path, $url ) ?? ( $have_copy ? 'lintel' : 'nobody' ),
			);
		}
		return array(
			'documents'  => $documents,
			'llms_lines' => $copy['llms_lines'],
		);
	}

	/**
	 * What answers at an address before Lintel can, if anything does.
	 *
	 * @param string $path The document's path.
	 * @param string $url  Its address.
	 */
	private static function rival( string $path, string $url ): ?string {
		if ( ! Documents::has_own_paths() ) {
			return null;
		}
		require_once ABSPATH . 'wp-admin/includes/file.php';
		if ( file_exists( get_home_path() . $path ) ) {
			return 'file';
		}
		if ( ! in_array( $path, SharedPaths::PATHS, true ) ) {
			return null;
		}
		$post = url_to_postid( $url );
		if ( $post && is_post_publicly_viewable( $post ) ) {
			return 'page';
		}
		// Only a request shows whether a plugin answers. It is started as WordPress starts its cron,
		// and notes the result itself: where no other worker is free, the next report has it.
		wp_remote_get(
			$url,
			array(
				'blocking'    => false,
				'timeout'     => 1,
				'redirection' => 0,
				'sslverify'   => apply_filters( 'https_local_ssl_verify', false ), // phpcs:ignore WordPress.NamingConventions.PrefixAllGlobals -- WordPress's own filter.
			)
		);
		return SharedPaths::is_taken( $path ) ? 'plugin' : null;
	}
}
