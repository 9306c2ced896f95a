<?php
/**
 * Tells the edge that something changed.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

use Lintel\Connection;
use Lintel\Edge\Breaker;
use Lintel\Edge\Client;

/**
 * It reports at the end of the request, when the change is whole. The outbox is the record, and the
 * call to the edge only a nudge: if that is lost, the edge asks within minutes anyway.
 */
final class Reporter {
	/** A long import writes its reports down as it goes, in case it is killed. */
	private const WRITE_EVERY = 200;

	/**
	 * The products changed in this request, by site and then by id.
	 *
	 * @var array<int, array<int, true>>
	 */
	private static array $changed = array();

	/**
	 * Notes changed products.
	 *
	 * @param int[] $ids Products, never variations.
	 */
	public static function products_changed( array $ids ): void {
		$site = get_current_blog_id();
		if ( ! isset( self::$changed[ $site ] ) ) {
			self::$changed[ $site ] = array();
			add_action( 'shutdown', array( self::class, 'report' ), PHP_INT_MAX );
		}
		$fresh = array_diff_key( array_fill_keys( $ids, true ), self::$changed[ $site ] );
		if ( $fresh && count( self::$changed[ $site ] ) >= self::WRITE_EVERY ) {
			self::write_down();
		}
		self::$changed[ $site ] += array_fill_keys( $ids, true );
	}

	/**
	 * Notes a change to the shop as a whole.
	 */
	public static function shop_changed(): void {
		self::products_changed( array() );
	}

	/**
	 * Fills the outbox, lets the visitor go, and nudges the edge.
	 */
	public static function report(): void {
		foreach ( array_keys( self::$changed ) as $site ) {
			$switched   = get_current_blog_id() !== $site && switch_to_blog( $site );
			$connection = self::write_down();
			if ( $connection && Breaker::allows() ) {
				// A checkout must not wait for the edge, so where it would, the wait is one second.
				Client::call( $connection, 'changed', array(), self::release_visitor() ? Client::BRIEF : 1 );
			}
			if ( $switched ) {
				restore_current_blog();
			}
		}
	}

	/**
	 * Moves this site's noted products to its outbox, and gives its connection, if it has one.
	 */
	private static function write_down(): ?Connection {
		$site       = get_current_blog_id();
		$connection = Connection::current();
		if ( $connection && self::$changed[ $site ] ) {
			Outbox::add( array_keys( self::$changed[ $site ] ) );
		}
		self::$changed[ $site ] = array();
		return $connection;
	}

	/**
	 * Ends the response while PHP carries on, and says whether this server can.
	 */
	private static function release_visitor(): bool {
		foreach ( array( 'fastcgi_finish_request', 'litespeed_finish_request' ) as $finish ) {
			if ( function_exists( $finish ) ) {
				$finish();
				return true;
			}
		}
		return false;
	}
}
