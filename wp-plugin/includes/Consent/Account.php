<?php
/**
 * Consents under My Account.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Consent;

/**
 * Lists them on the dashboard, each with a button that withdraws it.
 */
final class Account {
	private const ACTION = 'lintel_withdraw';

	/**
	 * Prints the list, unless it is empty.
	 */
	public static function show(): void {
		$consents = Consents::of_user( get_current_user_id() );
		if ( ! $consents ) {
			return;
		}
		printf( '<section class="lintel-consents"><h2>%s</h2><form method="post">', esc_html__( 'Assistants that can see your orders', 'lintel' ) );
		wp_nonce_field( self::ACTION, 'lintel_nonce', false );
		echo '<ul>';
		foreach ( $consents as $consent ) {
			$until = in_array( 'orders:refund', $consent['scopes'], true )
				/* translators: %s: a date */
				? __( 'can see your orders and ask for refunds until %s.', 'lintel' )
				/* translators: %s: a date */
				: __( 'can see your orders until %s.', 'lintel' );
			printf(
				'<li><p id="lintel-%1$s"><strong><bdi>%2$s</bdi></strong> (%3$s) %4$s</p><p><button class="button wp-element-button" name="lintel_withdraw" value="%1$s" aria-describedby="lintel-%1$s">%5$s</button></p></li>',
				esc_attr( $consent['id'] ),
				// A shortcode prints this page, and some themes run shortcodes over the result again.
				str_replace( '[', '&#91;', esc_html( $consent['client_name'] ) ), // phpcs:ignore WordPress.Security.EscapeOutput
				esc_html( $consent['client_host'] ),
				esc_html( sprintf( $until, wp_date( wc_date_format(), $consent['expires'] ) ) ),
				esc_html__( 'Withdraw access', 'lintel' )
			);
		}
		echo '</ul></form></section>';
	}

	/**
	 * Takes the form.
	 */
	public static function withdraw(): void {
		$id     = Form::field( self::ACTION );
		$is_own = in_array( $id, array_column( Consents::of_user( get_current_user_id() ), 'id' ), true );
		if ( $is_own && wp_verify_nonce( Form::field( 'lintel_nonce' ), self::ACTION ) && Consents::withdraw( $id ) ) {
			wc_add_notice( esc_html__( 'Access has been withdrawn.', 'lintel' ) );
		} else {
			wc_add_notice( esc_html__( 'Nothing was withdrawn. If the assistant is still listed, try again.', 'lintel' ), 'error' );
		}
		wp_safe_redirect( wc_get_page_permalink( 'myaccount' ), 303 );
		exit;
	}
}
