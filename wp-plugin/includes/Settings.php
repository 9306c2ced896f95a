<?php
/**
 * The owner's settings.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel;

use Lintel\Orders\Rules;
use WP_Error;
use WP_REST_Request;

/**
 * Reads and writes them. Their meaning is in shared/admin.ts.
 *
 * @phpstan-type Values array{paused: bool, skills: array<string, bool>, endpoint: string, excluded_products: string[], excluded_categories: string[], trusted_agents: array<array<string, string>>, guardrails: array<string, mixed>, offline_methods: string[], refunds_without_approval: string}
 */
final class Settings {
	public const OPTION = 'lintel_settings';

	private const DEFAULTS = array(
		'paused'                   => false,
		'skills'                   => array(),
		'endpoint'                 => 'shop',
		'excluded_products'        => array(),
		'excluded_categories'      => array(),
		'trusted_agents'           => array(),
		'guardrails'               => Rules::DEFAULT_GUARDRAILS,
		'offline_methods'          => array(),
		'refunds_without_approval' => '0',
	);

	private const IDS = array(
		'type'     => 'array',
		'maxItems' => 5000,
		'items'    => Rules::ID,
	);

	/** What the REST API accepts for each. */
	public const SCHEMA = array(
		'paused'                   => array( 'type' => 'boolean' ),
		'skills'                   => array(
			'type'                 => 'object',
			'maxProperties'        => 200,
			'patternProperties'    => array( '^[a-z][a-z0-9_]{0,63}\z' => array( 'type' => 'boolean' ) ),
			'additionalProperties' => false,
			'validate_callback'    => array( self::class, 'check_skills' ),
		),
		'endpoint'                 => array(
			'type' => 'string',
			'enum' => array( 'shop', 'edge' ),
		),
		'excluded_products'        => self::IDS,
		'excluded_categories'      => self::IDS,
		'trusted_agents'           => Rules::TRUSTED_AGENTS,
		'guardrails'               => Rules::GUARDRAILS,
		'offline_methods'          => Rules::OFFLINE_METHODS,
		'refunds_without_approval' => Rules::REFUND_LIMIT,
	);

	/**
	 * Every setting.
	 *
	 * @return Values
	 */
	public static function get(): array {
		/**
		 * Only what `SCHEMA` has passed is ever saved.
		 *
		 * @var Values $saved
		 */
		$saved = get_option( self::OPTION, array() ) + self::DEFAULTS;
		return $saved;
	}

	/**
	 * The settings as JSON is to show them, where an empty array would not be an object.
	 *
	 * @return array<string, mixed>
	 */
	public static function for_json(): array {
		$settings = array_intersect_key( self::get(), self::DEFAULTS );
		return array(
			'skills'     => (object) $settings['skills'],
			'guardrails' => Rules::with_currency( $settings['guardrails'] ),
		) + $settings;
	}

	/**
	 * Checks switches together with those already saved, as the limit is on all that are kept.
	 *
	 * @param mixed           $skills  The switches that are to move.
	 * @param WP_REST_Request $request Their request.
	 * @param string          $name    Their parameter.
	 * @return true|WP_Error
	 */
	public static function check_skills( $skills, WP_REST_Request $request, string $name ) {
		return rest_validate_request_arg( is_array( $skills ) ? $skills + self::get()['skills'] : $skills, $request, $name );
	}

	/**
	 * Changes some settings and keeps the rest, as also the switches of skills not named.
	 *
	 * @param array<string, mixed> $changes Values that `SCHEMA` has passed.
	 */
	public static function update( array $changes ): void {
		$settings          = self::get();
		$changes['skills'] = ( $changes['skills'] ?? array() ) + $settings['skills'];
		if ( isset( $changes['guardrails'] ) ) {
			$changes['guardrails'] = Rules::as_entered( $changes['guardrails'] );
		}
		update_option( self::OPTION, array( 'format' => 1 ) + $changes + $settings, false );
	}
}
