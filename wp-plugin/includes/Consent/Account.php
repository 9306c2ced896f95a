<?php
/**
 * Consents under My Account.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Consent;

/**
 * Lists each client once on the dashboard, with a button that withdraws all of its consents.
 *
 * @phpstan-import-type Consent from Consents
 */
final class Account {
	private const ACTION = 'lintel_withdraw';

	/**
	 * Prints the list, unless it is empty.
	 */
	public static function show(): void {
		$clients = self::by_client();
		if ( ! $clients ) {
			return;
		}
		printf( '<section class="lintel-consents"><h2>%s</h2><form method="post">', esc_html__( 'Assistants that can see your orders', 'lintel' ) );
		wp_nonce_field( self::ACTION, 'lintel_nonce', false );
		echo '<ul>';
		foreach ( $clients as $client => $consents ) {
			$latest = $consents[ count( $consents ) - 1 ];
			$until  = in_array( 'orders:refund', array_merge( ...array_column( $consents, 'scopes' ) ), true )
				/* translators: %s: a date */
				? __( 'can see your orders and ask for refunds until %s.', 'lintel' )
				/* translators: %s: a date */
				: __( 'can see your orders until %s.', 'lintel' );
			printf(
				'<li><p id="lintel-%1$s"><strong><bdi>%2$s</bdi></strong> (%3$s) %4$s</p><p><button class="button wp-element-button" name="lintel_withdraw" value="%1$s" aria-describedby="lintel-%1$s">%5$s</button></p></li>',
				esc_attr( $client ),
				// A shortcode prints this page, and some themes run shortcodes over the result again.
				str_replace( '[', '&#91;', esc_html( $latest['client_name'] ) ), // phpcs:ignore WordPress.Security.EscapeOutput
				esc_html( $latest['client_host'] ),
				esc_html( sprintf( $until, wp_date( wc_date_format(), $latest['expires'] ) ) ),
				esc_html__( 'Withdraw access', 'lintel' )
			);
		}
		echo '</ul></form></section>';
	}

	/**
	 * Takes the form.
	 */
	public static function withdraw(): void {
		$ids = array_column( self::by_client()[ Form::field( self::ACTION ) ] ?? array(), 'id' );
		if ( $ids && wp_verify_nonce( Form::field( 'lintel_nonce' ), self::ACTION ) && Consents::withdraw( $ids ) ) {
			wc_add_notice( esc_html__( 'Access has been withdrawn.', 'lintel' ) );
		} else {
			wc_add_notice( esc_html__( 'Nothing was withdrawn. If the assistant is still listed, try again.', 'lintel' ), 'error' );
		}
		wp_safe_redirect( wc_get_page_permalink( 'myaccount' ), 303 );
		exit;
	}

	/**
	 * The current user's consents, oldest first, by a digest of the client as it is shown.
	 *
	 * @return array<string, Consent[]>
	 */
	private static function by_client(): array {
		$clients = array();
		foreach ( Consents::of_user( get_current_user_id() ) as $consent ) {
			$clients[ hash( 'sha256', "{$consent['client_host']} {$consent['client_name']}" ) ][] = $consent;
		}
		return $clients;
	}
}
