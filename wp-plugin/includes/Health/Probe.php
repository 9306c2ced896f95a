<?php
/**
 * The plugin's side of a test from outside.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health;

use Lintel\Connection;
use Lintel\Connector\Endpoint;
use Lintel\Connector\Shopper;
use Lintel\Connector\Signature;
use Lintel\Edge\Breaker;
use Lintel\Http\Request;
use Lintel\Http\Response;

/**
 * Tells the edge what reached PHP, and notes what other plugins printed on the way.
 */
final class Probe {
	public const OPERATION = 'probe';

	/** It stays here, as a notice can name files on this server. */
	private const OPTION = 'lintel_stray_output';

	/**
	 * Answers the edge, once every plugin has had its chance to print.
	 *
	 * @param Connection $connection This site's connection.
	 */
	public static function serve( Connection $connection ): void {
		list( , $nonce ) = Endpoint::admit( $connection, self::OPERATION );
		// The edge is evidently up, and the call that it tries next must not be turned away.
		Breaker::record( true );
		$authorization = Request::header( 'authorization' );
		Shopper::when_ready(
			static function () use ( $connection, $nonce, $authorization ): void {
				update_option( self::OPTION, array( 'format' => 1 ) + self::judge_output(), false );
				Endpoint::send( Signature::reply( $connection, $nonce, array( 'time' => time() ) + compact( 'authorization' ) ) );
			}
		);
	}

	/**
	 * What the last probe found of stray output, if there has been one.
	 *
	 * @return array{code: string, detail?: string}|null
	 */
	public static function stray_output(): ?array {
		return get_option( self::OPTION, null );
	}

	/**
	 * Looks at what has been printed so far.
	 *
	 * @return array{code: string, detail?: string}
	 */
	private static function judge_output(): array {
		if ( headers_sent( $file, $line ) ) {
			return array(
				'code'   => 'output_early',
				'detail' => "Output started at $file:$line.",
			);
		}
		$output = Response::discard_output();
		if ( '' === $output ) {
			return array( 'code' => 'ok' );
		}
		$text = wp_strip_all_tags( str_replace( "\u{FEFF}", '[byte-order mark]', $output ), true );
		return array(
			'code'   => 'output_discarded',
			'detail' => '' === $text ? 'Blank space or markup.' : mb_substr( wp_check_invalid_utf8( $text, true ), 0, 300 ),
		);
	}
}
