<?php
/**
 * The email that says agents can no longer reach the shop.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health;

use Lintel\Connection;
use Lintel\Http\Visitor;

/**
 * The edge sends no mail, and may be the very thing that cannot get through, so the plugin looks.
 * WP-Cron may be off, so it looks at the end of any request that is not for a storefront page.
 *
 * @phpstan-import-type Check from Advice
 */
final class Alarm {
	private const LOOKED_AT = 'lintel_alarm_looked_at';
	private const DOWN      = 'lintel_alarm_down_since';
	private const RAISED    = 'lintel_alarm_raised';

	/** Seconds. A restart or a short outage is not worth an email. */
	private const LOOK_EVERY = 900;
	private const PATIENCE   = 1800;

	/**
	 * Looks if this request is of a kind that can afford it: the admin, cron, REST, or a checkout.
	 */
	public static function look_if_convenient(): void {
		$backstage = is_admin() || wp_doing_cron() || wp_is_serving_rest_request() || did_action( 'woocommerce_checkout_order_processed' );
		if ( $backstage && self::is_due() && ( Visitor::release() || ! Visitor::is_shopper() ) ) {
			self::look_if_due();
		}
	}

	/**
	 * Looks, unless that was done lately.
	 */
	public static function look_if_due(): void {
		$connection = Connection::current();
		if ( ! $connection || ! self::is_due() || ! update_option( self::LOOKED_AT, (string) time(), true ) ) {
			return;
		}
		$view = Outside::view( $connection );
		foreach ( $view['findings'] as $finding ) {
			$check = Advice::check( $finding['id'], $finding['code'], $finding['detail'] ?? '' );
			if ( 'critical' === $check['status'] ) {
				self::note_outage( $check, $view['reached_at'] ? intdiv( $view['reached_at'], 1000 ) : time() );
				return;
			}
		}
		delete_option( self::DOWN );
		delete_option( self::RAISED );
	}

	/**
	 * Whether it is time to look.
	 */
	private static function is_due(): bool {
		$connection = Connection::current();
		// Autoloaded options are read as they are, so that one that is missing costs no query.
		$looked_at = (int) ( wp_load_alloptions()[ self::LOOKED_AT ] ?? 0 );
		return $connection && time() - max( $looked_at, $connection->watching_since ) >= self::LOOK_EVERY;
	}

	/**
	 * Writes to the owner once an outage has lasted, and once only.
	 *
	 * @param Check $check What is wrong.
	 * @param int   $since When it began, as far as is known.
	 */
	private static function note_outage( array $check, int $since ): void {
		add_option( self::DOWN, (string) $since, '', false );
		// Of requests that add the same value, the database reports a change to the first alone.
		$is_ours = time() - (int) get_option( self::DOWN ) >= self::PATIENCE && add_option( self::RAISED, '1', '', false );
		if ( $is_ours && ! self::send( $check ) ) {
			delete_option( self::RAISED );
		}
	}

	/**
	 * Sends the email, and says whether WordPress could.
	 *
	 * @param Check $check What is wrong.
	 */
	private static function send( array $check ): bool {
		/* translators: %s: the site's name */
		$subject = sprintf( __( '[%s] AI agents cannot reach your shop', 'lintel' ), wp_specialchars_decode( get_option( 'blogname' ), ENT_QUOTES ) );
		$parts   = array(
			$check['label'],
			$check['cause'],
			$check['fix'],
			$check['detail'] ?? '',
			__( 'See the details and test again here:', 'lintel' ) . "\n" . SiteHealth::screen_url(),
			__( 'Lintel will not write again about this until the shop has recovered.', 'lintel' ),
		);
		return wp_mail( get_option( 'admin_email' ), $subject, implode( "\n\n", array_filter( $parts ) ) );
	}
}
