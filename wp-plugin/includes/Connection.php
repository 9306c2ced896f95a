<?php
/**
 * The stored connection to an edge.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel;

use Lintel\Http\Request;

/**
 * Which edge this site is paired with, and the secret that they share.
 */
final class Connection {
	private const OPTION = 'lintel_connection';

	/**
	 * These are stored in hexadecimal. Tools that copy a site replace its address throughout the
	 * database, and the copy would then take itself for the original.
	 */
	private const ADDRESSES = array( 'edge', 'home' );

	/**
	 * The edge's origin.
	 *
	 * @var string
	 */
	public string $edge;

	/**
	 * The site's public key at the edge.
	 *
	 * @var string
	 */
	public string $site_key;

	/**
	 * Signs requests both ways. It never reaches a browser.
	 *
	 * @var string
	 */
	public string $secret;

	/**
	 * The home URL that was connected.
	 *
	 * @var string
	 */
	public string $home;

	/**
	 * When the plugin last began to watch the catalog.
	 *
	 * @var int
	 */
	public int $watching_since;

	/**
	 * Makes a connection.
	 *
	 * @param array{edge: string, site_key: string, secret: string, home: string, watching_since?: int} $fields Its properties.
	 */
	public function __construct( array $fields ) {
		$this->edge           = $fields['edge'];
		$this->site_key       = $fields['site_key'];
		$this->secret         = $fields['secret'];
		$this->home           = $fields['home'];
		$this->watching_since = $fields['watching_since'] ?? 0;
	}

	/**
	 * The connection in the database, which in a copy of a site belongs to the original.
	 */
	public static function stored(): ?self {
		$fields = get_option( self::OPTION );
		if ( ! $fields ) {
			return null;
		}
		foreach ( self::ADDRESSES as $name ) {
			$fields[ $name ] = (string) hex2bin( $fields[ $name ] );
		}
		return new self( $fields );
	}

	/**
	 * Whether `stored` has a connection to give without a query. WordPress looks up an option that
	 * is missing on every request anew.
	 */
	public static function is_loaded(): bool {
		return isset( wp_load_alloptions()[ self::OPTION ] );
	}

	/**
	 * The connection that this site may use. A copy at another address, such as staging, has none.
	 */
	public static function current(): ?self {
		$stored = self::stored();
		$here   = $stored && set_url_scheme( $stored->home, 'https' ) === set_url_scheme( self::home(), 'https' );
		return $here ? $stored : null;
	}

	/**
	 * This site's address. `home_url()` would vary with a visitor's language.
	 */
	public static function home(): string {
		$home = untrailingslashit( (string) get_option( 'home' ) );
		// Where a proxy ends TLS, WordPress may know nothing of it.
		$secure = is_ssl() || 0 === stripos( Request::header( 'x-forwarded-proto' ), 'https' );
		return $secure ? set_url_scheme( $home, 'https' ) : $home;
	}

	/**
	 * Stores the connection, and counts the watch on the catalog from now.
	 */
	public function save(): void {
		$this->watching_since = time();
		$fields               = get_object_vars( $this );
		$addresses            = array_map( 'bin2hex', wp_array_slice_assoc( $fields, self::ADDRESSES ) );
		update_option( self::OPTION, array( 'format' => 1 ) + $addresses + $fields, true );
	}
}
