<?php
/**
 * The plugin's database tables.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel;

/**
 * They exist while the site is connected.
 */
final class Tables {
	private const COLUMNS = array(
		'outbox'   => '
			id bigint unsigned NOT NULL AUTO_INCREMENT,
			product_id bigint unsigned NOT NULL,
			PRIMARY KEY (id),
			UNIQUE KEY product_id (product_id)',
		'nonces'   => '
			nonce char(32) NOT NULL,
			seen bigint unsigned NOT NULL,
			PRIMARY KEY (nonce)',
		'mandates' => '
			id bigint unsigned NOT NULL AUTO_INCREMENT,
			reference varbinary(96) NOT NULL,
			state varchar(16) NOT NULL,
			order_id bigint unsigned NOT NULL,
			created bigint unsigned NOT NULL,
			lapses bigint unsigned NOT NULL,
			details mediumtext NOT NULL,
			PRIMARY KEY (id),
			UNIQUE KEY reference (reference),
			KEY state (state, lapses),
			KEY order_id (order_id)',
		'consents' => '
			id char(32) NOT NULL,
			user_id bigint unsigned NOT NULL,
			order_id bigint unsigned NOT NULL,
			expires bigint unsigned NOT NULL,
			details text NOT NULL,
			PRIMARY KEY (id),
			KEY user_id (user_id)',
	);

	/**
	 * A table's full name on this site.
	 *
	 * @param string $table Its short name.
	 */
	public static function name( string $table ): string {
		global $wpdb;
		return "{$wpdb->prefix}lintel_{$table}";
	}

	/**
	 * Creates those that are missing, and says whether all now exist.
	 */
	public static function create(): bool {
		global $wpdb;
		foreach ( self::COLUMNS as $table => $columns ) {
			// phpcs:ignore WordPress.DB.PreparedSQL -- The columns are constants.
			if ( false === $wpdb->query( $wpdb->prepare( "CREATE TABLE IF NOT EXISTS %i ($columns)", self::name( $table ) ) ) ) {
				return false;
			}
		}
		return true;
	}

	/**
	 * Drops them all.
	 */
	public static function drop(): void {
		global $wpdb;
		foreach ( array_keys( self::COLUMNS ) as $table ) {
			$wpdb->query( $wpdb->prepare( 'DROP TABLE IF EXISTS %i', self::name( $table ) ) );
		}
	}
}
