<?php
/**
 * The page on which a shopper lets an agent see their orders.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Consent;

use Lintel\Connection;
use Lintel\Edge\Breaker;
use Lintel\Edge\Client;
use Lintel\Http\Request;
use Lintel\Http\Response;

/**
 * The edge has checked the client's request and sealed it. This page finds out who the shopper is.
 */
final class Page {
	/** Hosts that strip cookies leave those with this prefix. */
	private const COOKIE = 'wordpress_lintel_consent';

	/** There is no form-action, as Chromium would apply it to the redirect to the client. */
	private const HEADERS = array(
		'content-type'            => 'text/html; charset=utf-8',
		'cache-control'           => 'no-store, private',
		'content-security-policy' => "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
		'x-frame-options'         => 'DENY',
		'referrer-policy'         => 'no-referrer',
		'x-robots-tag'            => 'noindex',
	);

	/**
	 * Shows the page, or takes its form.
	 */
	public static function serve(): void {
		$connection = Connection::current();
		if ( ! $connection ) {
			return;
		}
		wc_maybe_define_constant( 'DONOTCACHEPAGE', true );
		// phpcs:ignore WordPress.Security.NonceVerification -- It is sealed, and only the edge opens it.
		$request = sanitize_text_field( wp_unslash( $_GET['lintel_consent'] ?? '' ) );
		$prompt  = self::ask_edge( $connection, 'consent/prompt', compact( 'request' ) );

		// All visitors who are logged out share WordPress's nonces, so ours also covers a cookie.
		$browser = sanitize_key( $_COOKIE[ self::COOKIE ] ?? '' );
		$browser = '' === $browser ? bin2hex( random_bytes( 16 ) ) : $browser;
		$action  = "lintel_consent $browser $request";
		$problem = '';
		if ( 'POST' === Request::server( 'REQUEST_METHOD' ) ) {
			$problem = wp_verify_nonce( Form::field( 'lintel_nonce' ), $action )
				? self::decide( $connection, $request, $prompt )
				: __( 'Your answer could not be accepted. Check that cookies are allowed, and answer again.', 'lintel' );
		}
		$cookie = self::COOKIE . "=$browser; HttpOnly; SameSite=Lax" . ( is_ssl() ? '; Secure' : '' );
		$url    = "$connection->home/index.php?lintel_consent=" . rawurlencode( $request );
		Response::send( $problem ? 403 : 200, array( 'set-cookie' => $cookie ) + self::HEADERS, View::question( $prompt, $url, wp_create_nonce( $action ), $problem ) );
	}

	/**
	 * Sends the shopper back to the client with their answer. It returns only to say what was wrong.
	 *
	 * @param Connection           $connection This site's connection.
	 * @param string               $request    The sealed request.
	 * @param array<string, mixed> $prompt     What it asks.
	 */
	private static function decide( Connection $connection, string $request, array $prompt ): string {
		$answer   = Form::field( 'lintel_answer' );
		$decision = compact( 'request' );
		if ( 'deny' !== $answer ) {
			$admit    = static fn( array $attempt ): bool => self::ask_edge( $connection, 'consent/attempt', $attempt )['admitted'];
			$user_id  = 'account' === $answer ? get_current_user_id() : 0;
			$order_id = 'guest' === $answer ? Guest::prove( Form::field( 'lintel_order' ), Form::field( 'lintel_email' ), $admit ) : 0;
			if ( ! $user_id && ! $order_id ) {
				return __( 'That did not open an order. Check the number and the email, or log in if you ordered with an account. After several tries, you must wait an hour.', 'lintel' );
			}
			$decision['consent'] = Consents::add( $user_id, $order_id, $prompt );
			if ( ! $decision['consent'] ) {
				return __( 'Your answer could not be saved. Try again.', 'lintel' );
			}
		}
		$reply = self::ask_edge( $connection, 'consent/decide', $decision );
		Response::send( 303, array( 'location' => $reply['redirect'] ) + self::HEADERS );
	}

	/**
	 * The edge's answer. Without one, it shows a page that says so and ends the request.
	 *
	 * @param Connection           $connection This site's connection.
	 * @param string               $operation  What to ask.
	 * @param array<string, mixed> $input      Its input.
	 * @return array<string, mixed>
	 */
	private static function ask_edge( Connection $connection, string $operation, array $input ): array {
		$reply = Breaker::allows() ? Client::call( $connection, $operation, $input, Client::BRIEF ) : null;
		if ( is_array( $reply ) ) {
			return $reply;
		}
		if ( isset( $input['consent'] ) ) {
			Consents::remove( $input['consent']['id'] );
		}
		if ( $reply && 'request_expired' === $reply->get_error_code() ) {
			Response::send( 400, self::HEADERS, View::dead_end( __( 'This link has expired or is not valid. Go back to your assistant and start again.', 'lintel' ) ) );
		}
		Response::send( 503, self::HEADERS, View::dead_end( __( 'This cannot be done at the moment. Try again in a minute.', 'lintel' ) ) );
	}
}
