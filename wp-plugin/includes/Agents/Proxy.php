<?php
/**
 * Passes agents' requests to the edge.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Agents;

use Lintel\Connection;
use Lintel\Connector\Operations;
use Lintel\Connector\Shopper;
use Lintel\Edge\Breaker;
use Lintel\Edge\Client;
use Lintel\Http\Request;
use Lintel\Http\Response;

/**
 * When a call needs the shop, the edge answers with an operation to run. This same worker runs it
 * and sends the result back, as waiting for another worker would deadlock a small pool.
 */
final class Proxy {
	public const DOORS = array( 'mcp' );

	/** One more than the edge accepts, so that the edge can tell what is too large. */
	private const MAX_BYTES = 64 * 1024 + 1;
	private const MAX_STEPS = 60;

	/** No cookie goes either way. */
	private const REQUEST_HEADERS = array( 'authorization', 'host', 'origin', 'user-agent', 'x-forwarded-for', 'mcp-protocol-version', 'mcp-method', 'mcp-name' );
	private const REPLY_HEADERS   = array( 'deprecation', 'sunset', 'link', 'www-authenticate' );

	private const OPEN_TO_BROWSERS = array(
		'access-control-allow-origin'   => '*',
		'access-control-allow-methods'  => 'POST',
		'access-control-allow-headers'  => '*, authorization',
		'access-control-expose-headers' => '*',
	);

	/**
	 * Answers a request for a door's path, unless it is meant for a page of the owner's there.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $door       Which protocol.
	 */
	public static function serve( Connection $connection, string $door ): void {
		$method = Request::server( 'REQUEST_METHOD' );
		if ( ! Request::is_rest_route() && self::could_be_for_a_page( $method ) ) {
			// Only WordPress knows whether it has anything at this path.
			add_action(
				'template_redirect',
				static function (): void {
					if ( is_404() ) {
						self::explain_methods( 405 );
					}
				},
				0
			);
			return;
		}
		if ( 'POST' !== $method ) {
			self::explain_methods( 'OPTIONS' === $method ? 204 : 405 );
		}
		self::forward( $connection, $door, self::agent_request(), self::MAX_STEPS );
	}

	/**
	 * Says how the endpoint may be called.
	 *
	 * @param int $status The HTTP status.
	 * @return never
	 */
	private static function explain_methods( int $status ): void {
		Response::send( $status, array( 'allow' => 'POST, OPTIONS' ) + self::OPEN_TO_BROWSERS );
	}

	/**
	 * Whether a browser could have sent this, by following a link or submitting a form.
	 *
	 * @param string $method The HTTP method.
	 */
	private static function could_be_for_a_page( string $method ): bool {
		if ( 'POST' === $method ) {
			// JSON sent under a form's type, as curl does by default, is an agent's all the same.
			return false !== stripos( Request::header( 'content-type' ), 'form' ) && ! preg_match( '/^\s*[{[]/', Request::body( 64 ) );
		}
		return 'OPTIONS' !== $method && false === stripos( Request::header( 'accept' ), 'text/event-stream' );
	}

	/**
	 * The request in the shape of `ProxiedRequest` in shared/connector.ts.
	 *
	 * @return array<string, mixed>
	 */
	private static function agent_request(): array {
		$headers = array();
		foreach ( self::REQUEST_HEADERS as $name ) {
			$headers[ $name ] = Request::header( $name );
		}
		return array(
			'address'         => Request::server( 'REMOTE_ADDR' ),
			'trusted_proxies' => Request::trusted_proxies(),
			'headers'         => (object) array_diff( $headers, array( '' ) ),
			'body'            => base64_encode( Request::body( self::MAX_BYTES ) ), // phpcs:ignore WordPress.PHP.DiscouragedPHPFunctions -- JSON cannot hold arbitrary bytes.
		);
	}

	/**
	 * Sends one leg of a call. It returns only to let WordPress load for a shop operation.
	 *
	 * @param Connection           $connection This site's connection.
	 * @param string               $door       Which protocol.
	 * @param array<string, mixed> $request    The agent's request, and the last operation's result.
	 * @param int                  $steps_left How many more operations the edge may ask for.
	 * @param int                  $timeout    Seconds to wait for the edge.
	 */
	private static function forward( Connection $connection, string $door, array $request, int $steps_left, int $timeout = Client::BRIEF ): void {
		$reply = $steps_left >= 0 && Breaker::allows() ? Client::send( $connection, "proxy/$door", $request, $timeout ) : null;
		if ( ! is_array( $reply ) ) {
			self::unavailable();
		}
		if ( ! isset( $reply['headers']['lintel-step'] ) ) {
			$headers = array(
				'content-type'  => 'application/json',
				'cache-control' => 'no-store',
			);
			Response::send( $reply['status'], $headers + wp_array_slice_assoc( $reply['headers'], self::REPLY_HEADERS ) + self::OPEN_TO_BROWSERS, $reply['body'] );
		}

		$step = json_decode( $reply['body'], true );
		if ( ! isset( $step['operation'] ) ) {
			// A custom skill's endpoint may be slow. The edge asks this of one worker at a time.
			$request['resume'] = array(
				'token' => $step['token'],
				'reply' => '',
			);
			self::forward( $connection, $door, $request, $steps_left - 1, Client::PATIENT );
			return;
		}
		Shopper::when_ready(
			static function () use ( $connection, $door, $request, $steps_left, $step ): void {
				$nonce = Operations::admit( $connection, $step['operation'], $step['body'], $step['signature'] );
				if ( is_wp_error( $nonce ) ) {
					self::unavailable();
				}
				$request['resume'] = array(
					'token' => $step['token'],
					'reply' => Operations::run( $connection, $step['operation'], $step['body'], $nonce ),
				);
				self::forward( $connection, $door, $request, $steps_left - 1 );
			}
		);
	}

	/**
	 * Tells the agent to try again later.
	 *
	 * @return never
	 */
	private static function unavailable(): void {
		$reply = array(
			'jsonrpc' => '2.0',
			'id'      => null,
			'error'   => array(
				'code'    => -32603,
				'message' => 'temporarily unavailable; retry later',
			),
		);
		Response::json( 503, $reply, array( 'retry-after' => (string) Breaker::REST ) + self::OPEN_TO_BROWSERS );
	}
}
