<?php
/**
 * The table of shoppers' consents.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Consent;

use Lintel\Catalog\Database;
use Lintel\Connection;
use Lintel\Edge\Client;
use Lintel\Tables;
use WC_Order;

// phpcs:disable WordPress.DB.DirectDatabaseQuery -- The plugin's own table, which must not be cached.

/**
 * A consent opens an account's orders, or one order of a guest's. The edge knows only its id, and
 * every operation looks it up here, so deleting its row ends it at once. It is in force only
 * while what the shopper proved themselves by is unchanged.
 *
 * @phpstan-type Consent array{id: string, user_id: int, order_id: int, expires: int, client_name: string, client_host: string, scopes: string[], proof: string}
 */
final class Consents {
	public const ACCOUNT_DAYS = 90;
	public const GUEST_DAYS   = 30;

	/**
	 * Records a consent. It gives null if the database fails.
	 *
	 * @param int                  $user_id  The account, or 0 for a guest.
	 * @param int                  $order_id A guest's order, or 0.
	 * @param array<string, mixed> $prompt   What the shopper was shown.
	 * @return array{id: string, expires_at: int}|null
	 */
	public static function add( int $user_id, int $order_id, array $prompt ): ?array {
		global $wpdb;
		$wpdb->query( $wpdb->prepare( 'DELETE FROM %i WHERE expires < %d', Tables::name( 'consents' ), time() ) );
		$id         = bin2hex( random_bytes( 16 ) );
		$expires_at = time() + ( $user_id ? self::ACCOUNT_DAYS : self::GUEST_DAYS ) * DAY_IN_SECONDS;
		$details    = array(
			'format' => 1,
			'proof'  => self::proof( $user_id, $order_id ),
		);
		$row        = compact( 'id', 'user_id', 'order_id' ) + array(
			'expires' => $expires_at,
			'details' => wp_json_encode( $details + wp_array_slice_assoc( $prompt, array( 'client_name', 'client_host', 'scopes' ) ) ),
		);
		return $wpdb->insert( Tables::name( 'consents' ), $row ) ? compact( 'id', 'expires_at' ) : null;
	}

	/**
	 * A consent that is in force.
	 *
	 * @param string $id Its id.
	 * @return Consent|null
	 */
	public static function find( string $id ): ?array {
		return self::where( 'id', $id )[0] ?? null;
	}

	/**
	 * An account's consents, oldest first.
	 *
	 * @param int $user_id The account.
	 * @return Consent[]
	 */
	public static function of_user( int $user_id ): array {
		return $user_id && Connection::current() ? self::where( 'user_id', (string) $user_id ) : array();
	}

	/**
	 * Ends a consent here, and says whether that worked.
	 *
	 * @param string $id Its id.
	 */
	public static function remove( string $id ): bool {
		global $wpdb;
		return false !== $wpdb->delete( Tables::name( 'consents' ), compact( 'id' ) );
	}

	/**
	 * Ends consents and tells the edge, which otherwise finds out when a token is next used.
	 *
	 * @param string[] $ids Their ids.
	 */
	public static function withdraw( array $ids ): bool {
		$connection = Connection::current();
		$removed    = array_filter( $ids, array( self::class, 'remove' ) );
		foreach ( $ids as $id ) {
			if ( ! $connection || is_wp_error( Client::call( $connection, 'consent/withdraw', compact( 'id' ), Client::BRIEF ) ) ) {
				break;
			}
		}
		return $removed === $ids;
	}

	/**
	 * Erases all of an account's consents.
	 *
	 * @param int $user_id The account.
	 */
	public static function remove_all( $user_id ): void {
		global $wpdb;
		if ( $user_id && Connection::current() ) {
			$wpdb->delete( Tables::name( 'consents' ), compact( 'user_id' ) );
		}
	}

	/**
	 * A keyed digest of an account's password hash, or of a guest order's billing email. It is null
	 * if either is gone, or the order now belongs to an account.
	 *
	 * @param int $user_id  The account, or 0 for a guest.
	 * @param int $order_id A guest's order, or 0.
	 */
	private static function proof( int $user_id, int $order_id ): ?string {
		if ( $user_id ) {
			$user = get_userdata( $user_id );
			return $user ? wp_hash( "lintel account consent $user->user_pass" ) : null;
		}
		$order = wc_get_order( $order_id );
		return $order instanceof WC_Order && 0 === $order->get_customer_id() ? wp_hash( 'lintel guest consent ' . strtolower( $order->get_billing_email() ) ) : null;
	}

	/**
	 * The consents in force that have a value in a column.
	 *
	 * @param string $column The column.
	 * @param string $value  Its value.
	 * @return Consent[]
	 */
	private static function where( string $column, string $value ): array {
		global $wpdb;
		$read = static function ( array $columns ): array {
			$details = json_decode( $columns[4], true );
			return array(
				'id'          => $columns[0],
				'user_id'     => (int) $columns[1],
				'order_id'    => (int) $columns[2],
				'expires'     => (int) $columns[3],
				'client_name' => $details['client_name'],
				'client_host' => $details['client_host'],
				'scopes'      => $details['scopes'],
				'proof'       => (string) $details['proof'],
			);
		};
		$kept = array_map( $read, Database::rows( $wpdb->prepare( 'SELECT id, user_id, order_id, expires, details FROM %i WHERE %i = %s AND expires > %d ORDER BY expires', Tables::name( 'consents' ), $column, $value, time() ) ) );
		return array_values( array_filter( $kept, static fn( array $consent ): bool => self::proof( $consent['user_id'], $consent['order_id'] ) === $consent['proof'] ) );
	}
}
