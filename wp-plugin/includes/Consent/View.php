<?php
/**
 * The consent page's HTML.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Consent;

/**
 * It stands apart from the theme, so that no other script runs beside the button that gives access.
 */
final class View {
	private const STYLE = 'body{margin:0;padding:1rem;background:#f3f3f3;color:#1e1e1e;font:1rem/1.5 system-ui,sans-serif}
main{max-width:32rem;margin:1rem auto;padding:1.5rem;background:#fff;border-radius:.5rem;overflow-wrap:anywhere}
h1{font-size:1.5rem;line-height:1.25}h2{margin-top:1.5rem;font-size:1.125rem}dt,label{display:block;font-weight:600}dd{margin:0 0 .5rem}
input,button{box-sizing:border-box;width:100%;padding:.625rem;border:1px solid #757575;border-radius:.25rem;font:inherit}
button{background:#1d4ed8;color:#fff;cursor:pointer}button[value=deny]{background:#fff;color:inherit}a{color:#1d4ed8}
.note{padding:.75rem;border-inline-start:4px solid #996800;background:#fcf9e8}[role=alert]{border-color:#cc1818;background:#fcf0f1}';

	/**
	 * The page that asks.
	 *
	 * @param array<string, mixed> $prompt  In the shape of `ConsentPrompt` in shared/oauth.ts.
	 * @param string               $url     The page's own address.
	 * @param string               $nonce   For its forms.
	 * @param string               $problem What was wrong with the last answer, if anything.
	 */
	public static function question( array $prompt, string $url, string $nonce, string $problem ): string {
		$form = static fn( string $answer, string $label, string $fields = '' ): string => sprintf(
			'<form method="post" action="%s"><input type="hidden" name="lintel_nonce" value="%s">%s<p><button name="lintel_answer" value="%s">%s</button></p></form>',
			esc_url( $url ),
			esc_attr( $nonce ),
			$fields,
			esc_attr( $answer ),
			esc_html( $label )
		);
		$user = wp_get_current_user();
		return self::page(
			( $problem ? '<p class="note" role="alert">' . esc_html( $problem ) . '</p>' : '' )
			. self::request( $prompt )
			. self::tag( 'h2', __( 'All orders of your account', 'lintel' ) )
			/* translators: %d: a number of days */
			. self::tag( 'p', sprintf( __( 'Access lasts %d days. You can withdraw it sooner under My Account.', 'lintel' ), Consents::ACCOUNT_DAYS ) )
			. ( $user->exists()
				/* translators: %s: the email address of an account */
				? $form( 'account', sprintf( __( 'Allow as %s', 'lintel' ), $user->user_email ) )
				: sprintf( '<p><a href="%s">%s</a></p>', esc_url( wp_login_url( $url ) ), esc_html__( 'Log in to your account', 'lintel' ) ) )
			. self::tag( 'h2', __( 'One order placed as a guest', 'lintel' ) )
			/* translators: %d: a number of days */
			. self::tag( 'p', sprintf( __( 'Access lasts %d days, or until you disconnect the shop in your assistant.', 'lintel' ), Consents::GUEST_DAYS ) )
			. $form(
				'guest',
				__( 'Allow for this order', 'lintel' ),
				self::input( 'lintel_order', __( 'Order number', 'lintel' ), 'text', 'off' ) . self::input( 'lintel_email', __( 'Billing email', 'lintel' ), 'email', 'email' )
			)
			. $form( 'deny', __( 'Do not allow', 'lintel' ) )
		);
	}

	/**
	 * A page with nothing to answer.
	 *
	 * @param string $message Plain text.
	 */
	public static function dead_end( string $message ): string {
		return self::page( self::tag( 'p', $message ) );
	}

	/**
	 * Who asks, and for what.
	 *
	 * @param array<string, mixed> $prompt In the shape of `ConsentPrompt`.
	 */
	private static function request( array $prompt ): string {
		$facts = array(
			__( 'It calls itself', 'lintel' )        => $prompt['client_name'],
			__( 'It comes from', 'lintel' )          => $prompt['client_host'],
			__( 'Your answer is sent to', 'lintel' ) => $prompt['redirect_host'],
			__( 'It will be able to', 'lintel' )     => in_array( 'orders:refund', $prompt['scopes'], true )
				? __( 'See your orders’ items, totals, status and tracking, and ask for refunds', 'lintel' )
				: __( 'See your orders’ items, totals, status and tracking', 'lintel' ),
			__( 'It will not be given', 'lintel' )   => __( 'Your name, address, email or payment details', 'lintel' ),
		);
		$list  = '';
		foreach ( $facts as $term => $value ) {
			$list .= self::tag( 'dt', $term ) . '<dd>' . self::tag( 'bdi', $value ) . '</dd>';
		}
		$advice = $prompt['redirects_to_device']
			? __( 'Your answer goes to a program on this device, and the shop cannot tell which. Allow it only if you have just asked your assistant about an order.', 'lintel' )
			: __( 'The shop has not checked this name. Allow it only if you know these addresses, and have just asked your assistant about an order.', 'lintel' );
		return "<dl>$list</dl>" . '<p class="note">' . esc_html( $advice ) . '</p>';
	}

	/**
	 * A labelled field that keeps what was typed.
	 *
	 * @param string $name         Its name.
	 * @param string $label        Plain text.
	 * @param string $type         Its type.
	 * @param string $autocomplete What a browser may fill it with.
	 */
	private static function input( string $name, string $label, string $type, string $autocomplete ): string {
		return sprintf( '<p><label for="%1$s">%2$s</label><input id="%1$s" name="%1$s" type="%3$s" autocomplete="%4$s" value="%5$s" required></p>', $name, esc_html( $label ), $type, $autocomplete, esc_attr( Form::field( $name ) ) );
	}

	/**
	 * An element that holds text.
	 *
	 * @param string $name Its name.
	 * @param string $text Plain text.
	 */
	private static function tag( string $name, string $text ): string {
		return "<$name>" . esc_html( $text ) . "</$name>";
	}

	/**
	 * The whole document.
	 *
	 * @param string $body HTML.
	 */
	private static function page( string $body ): string {
		/* translators: %s: the shop's name */
		$title = sprintf( __( 'Let an assistant see your orders at %s?', 'lintel' ), get_bloginfo( 'name' ) );
		return '<!doctype html><html ' . get_language_attributes() . '><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
			. self::tag( 'title', $title ) . '<style>' . self::STYLE . '</style></head><body><main>' . self::tag( 'h1', $title ) . "$body</main></body></html>";
	}
}
