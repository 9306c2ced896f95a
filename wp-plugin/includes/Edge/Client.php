<?php
/**
 * Requests to the edge.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Edge;

use Lintel\Connection;
use Lintel\Connector\Signature;
use Lintel\Plugin;
use WP_Error;

/**
 * The only place from which the plugin contacts anyone.
 *
 * @phpstan-type Reply array{status: int, headers: array<string, string>, body: string}
 */
final class Client {
	/** Seconds. A visitor's request holds a PHP worker for this long at most; the owner can wait. */
	public const BRIEF   = 4;
	public const PATIENT = 15;

	/**
	 * Runs one of the edge's admin operations.
	 *
	 * @param Connection           $connection Who is asking.
	 * @param string               $operation  Its name.
	 * @param array<string, mixed> $input      Its input.
	 * @param int                  $timeout    Seconds to wait.
	 * @return array<string, mixed>|WP_Error
	 */
	public static function call( Connection $connection, string $operation, array $input = array(), int $timeout = self::PATIENT ) {
		return self::decode( self::send( $connection, $operation, $input, $timeout ) );
	}

	/**
	 * Sends a signed request, and gives the reply as it came.
	 *
	 * @param Connection           $connection Who is asking.
	 * @param string               $operation  Its name.
	 * @param array<string, mixed> $input      Its input.
	 * @param int                  $timeout    Seconds to wait.
	 * @return Reply|WP_Error
	 */
	public static function send( Connection $connection, string $operation, array $input, int $timeout ) {
		$body  = (string) wp_json_encode( (object) $input, JSON_UNESCAPED_SLASHES );
		$reply = self::post(
			"{$connection->edge}/v1/plugin/{$connection->site_key}/{$operation}",
			array(
				'body'    => $body,
				'timeout' => $timeout,
				'headers' => array( Signature::HEADER => Signature::sign( $connection, $operation, $body ) ),
			)
		);
		if ( Breaker::record( ! is_wp_error( $reply ) ) && 'changed' !== $operation ) {
			// Nothing that changed during the rest was nudged.
			self::send( $connection, 'changed', array(), 1 );
		}
		return $reply;
	}

	/**
	 * Posts JSON. A reply from anything but an edge, such as a gateway's error page, is a failure.
	 *
	 * @param string                                                                                        $url  Where to.
	 * @param array{body: string, timeout: int, headers?: array<string, string>, reject_unsafe_urls?: bool} $args For `wp_remote_post`.
	 * @return Reply|WP_Error
	 */
	public static function post( string $url, array $args ) {
		$args['headers']['Content-Type'] = 'application/json';
		$args['redirection']             = 0;
		$args['user-agent']              = 'Lintel-WordPress/' . Plugin::VERSION;

		$response = wp_remote_post( $url, $args );
		if ( is_wp_error( $response ) ) {
			return new WP_Error( 'edge_unreachable', $response->get_error_message(), array( 'cause' => $response->get_error_code() ) );
		}
		$status  = (int) wp_remote_retrieve_response_code( $response );
		$headers = array_filter( $response['headers']->getAll(), 'is_string' );
		if ( ! isset( $headers['lintel-version'] ) ) {
			return new WP_Error( 'edge_unreachable', "HTTP $status, from something that is not a Lintel edge" );
		}
		return array(
			'status'  => $status,
			'headers' => $headers,
			'body'    => $response['body'],
		);
	}

	/**
	 * Whether a request failed because WordPress, or a plugin, would not send it.
	 *
	 * @param WP_Error $error What `post` gave.
	 */
	public static function was_blocked( WP_Error $error ): bool {
		return 'http_request_failed' !== ( $error->get_error_data()['cause'] ?? 'http_request_failed' );
	}

	/**
	 * The data in a reply, or the edge's refusal.
	 *
	 * @param Reply|WP_Error $reply What `post` gave.
	 * @return array<string, mixed>|WP_Error
	 */
	public static function decode( $reply ) {
		if ( is_wp_error( $reply ) ) {
			return $reply;
		}
		$data = json_decode( $reply['body'], true );
		if ( is_array( $data ) && $reply['status'] < 300 ) {
			return $data;
		}
		return new WP_Error( (string) ( $data['code'] ?? 'edge_failed' ), (string) ( $data['message'] ?? "HTTP {$reply['status']}" ) );
	}
}
