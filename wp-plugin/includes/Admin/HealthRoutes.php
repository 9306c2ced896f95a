<?php
/**
 * The admin screen's routes for health, and for moving.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Edge\Move;
use Lintel\Health\Advice;
use Lintel\Health\Report;
use WP_Error;

/**
 * Their replies are described in shared/health.ts.
 */
final class HealthRoutes {
	/**
	 * Registers them.
	 */
	public static function register(): void {
		Rest::add( 'GET', 'health', static fn(): array => Report::read() );
		Rest::add( 'POST', 'health', static fn(): array => Report::renew() );
		Rest::add( 'GET', 'move', static fn(): array => self::move_state() );
		Rest::add( 'POST', 'move', array( self::class, 'start_move' ) );
	}

	/**
	 * Starts a move to this address.
	 *
	 * @return array<string, mixed>|WP_Error
	 */
	public static function start_move() {
		return Move::start() ?? self::move_state();
	}

	/**
	 * How a move stands, with any problem in the owner's language.
	 *
	 * @return array<string, mixed>
	 */
	private static function move_state(): array {
		$move = Move::progress();
		if ( ! isset( $move['problem'] ) ) {
			return $move;
		}
		$code    = (string) $move['problem']->get_error_code();
		$problem = array(
			'code'    => $code,
			'message' => Advice::knows( $code ) && 'edge_unreachable' !== $code ? Advice::in_brief( $code ) : State::explain( $move['problem'] ),
		);
		return compact( 'problem' ) + $move;
	}
}
