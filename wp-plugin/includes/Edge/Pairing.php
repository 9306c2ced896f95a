<?php
/**
 * Connecting to an edge, and disconnecting.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Edge;

use Lintel\Connection;
use Lintel\Profile;
use Lintel\Settings;
use Lintel\Tables;
use WP_Error;

/**
 * Connecting only registers the site. The edge proves its address afterwards, while this PHP
 * worker is free to answer.
 */
final class Pairing {
	private const INVITE = '~(?<edge>(?<scheme>https?)://(?<host>[a-z0-9.-]+|\[::1\])(?::\d+)?)/invite/(?<token>[0-9a-f]{48})\b~i';

	/**
	 * Registers with the edge that an invite link names.
	 *
	 * @param string $pasted The link, with whatever was copied around it.
	 */
	public static function connect( string $pasted ): ?WP_Error {
		if ( Connection::stored() ) {
			return new WP_Error( 'already_connected', __( 'This site is already connected. Disconnect it first.', 'lintel' ) );
		}
		if ( ! preg_match( self::INVITE, $pasted, $invite ) ) {
			return new WP_Error( 'bad_invite_link', __( 'That is not a whole invite link. It looks like https://edge.example/invite/ followed by 48 letters and digits.', 'lintel' ) );
		}
		$local = self::is_loopback( $invite['host'] ) && self::is_loopback( (string) wp_parse_url( Connection::home(), PHP_URL_HOST ) );
		if ( ! $local && 'https' !== strtolower( $invite['scheme'] ) ) {
			return new WP_Error( 'bad_invite_link', __( 'An invite link must begin with https://.', 'lintel' ) );
		}

		$edge = strtolower( $invite['edge'] );
		$site = self::register( $edge, strtolower( $invite['token'] ), $local );
		if ( is_wp_error( $site ) ) {
			return $site;
		}
		if ( ! Tables::create() ) {
			return new WP_Error( 'no_tables', __( 'The database did not let Lintel create its tables. Ask your host to grant the CREATE privilege.', 'lintel' ) );
		}
		$connection = new Connection(
			array(
				'edge'     => $edge,
				'site_key' => rawurlencode( (string) $site['site_key'] ),
				'secret'   => (string) $site['secret'],
				'home'     => Connection::home(),
			)
		);
		$connection->save();
		return null;
	}

	/**
	 * Forgets all but the settings, whether or not the edge can be told. A copy of a site does not
	 * tell it at all.
	 */
	public static function disconnect(): void {
		$connection = Connection::current();
		if ( $connection ) {
			Client::call( $connection, 'disconnect' );
		}
		Tables::drop();
		array_map( 'delete_option', array_diff( self::options(), array( Settings::OPTION ) ) );
	}

	/**
	 * The names of all the plugin's options.
	 *
	 * @return string[]
	 */
	private static function options(): array {
		global $wpdb;
		return $wpdb->get_col( $wpdb->prepare( "SELECT option_name FROM {$wpdb->options} WHERE option_name LIKE %s", $wpdb->esc_like( 'lintel_' ) . '%' ) );
	}

	/**
	 * Trades an invite for a site key and a secret.
	 *
	 * @param string $edge  The edge's origin.
	 * @param string $token The invite.
	 * @param bool   $local Whether both ends are on loopback, as in development.
	 * @return array<string, mixed>|WP_Error
	 */
	private static function register( string $edge, string $token, bool $local ) {
		$registration = array(
			'invite'   => $token,
			'home_url' => Connection::home(),
			'profile'  => Profile::as_loaded(),
		);
		$request      = array(
			'body'               => (string) wp_json_encode( $registration ),
			'timeout'            => Client::PATIENT,
			'reject_unsafe_urls' => ! $local,
		);
		return Client::decode( Client::post( "$edge/v1/sites", $request ) );
	}

	/**
	 * Whether a host is this machine.
	 *
	 * @param string $host A name or an address.
	 */
	private static function is_loopback( string $host ): bool {
		return 1 === preg_match( '~^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$~i', $host );
	}
}
