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
use Lintel\Http\Visitor;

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
			if ( $connection ) {
				self::nudge( $connection );
			}
			if ( $switched ) {
				restore_current_blog();
			}
		}
	}

	/**
	 * Where the server cannot let the visitor go, staff wait a second at most and a shopper not at all.
	 *
	 * @param Connection $connection This site's connection.
	 */
	private static function nudge( Connection $connection ): void {
		$released = Visitor::release();
		if ( ( $released || ! Visitor::is_shopper() ) && Breaker::allows() ) {
			Client::call( $connection, 'changed', array(), $released ? Client::BRIEF : 1 );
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
}
