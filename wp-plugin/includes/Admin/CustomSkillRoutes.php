<?php
/**
 * The admin screen's routes for custom skills.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Edge\Client;
use WP_REST_Request;

/**
 * The edge holds the skills and checks every request. The shapes are in shared/custom-skills.ts.
 */
final class CustomSkillRoutes {
	private const ACTIONS = array( 'create', 'update', 'delete', 'rotate', 'probe', 'test' );

	/**
	 * Registers them.
	 */
	public static function register(): void {
		Rest::add( 'GET', 'custom-skills', static fn() => Client::call( Rest::connection(), 'custom-skills/list' ) );
		foreach ( self::ACTIONS as $action ) {
			Rest::add( 'POST', "custom-skills/$action", static fn( WP_REST_Request $request ) => Client::call( Rest::connection(), "custom-skills/$action", (array) $request->get_json_params() ) );
		}
	}
}
