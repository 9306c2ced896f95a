<?php
/**
 * The settings that govern agents' orders.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use WP_Error;
use WP_REST_Request;

/**
 * What the REST API accepts for each. Their meaning is in shared/orders.ts, and the edge applies them.
 */
final class Rules {
	/** Until the owner sets an amount, every order waits for them. */
	public const DEFAULT_GUARDRAILS = array(
		'format'       => 1,
		'order_amount' => array(
			'max'       => '0',
			'otherwise' => 'ask',
		),
		'daily_amount' => array(
			'max'       => '1000',
			'otherwise' => 'ask',
		),
		'quantity'     => array(
			'max'       => 20,
			'otherwise' => 'ask',
		),
		'products'     => null,
		'destination'  => null,
		'open_orders'  => array(
			'max'       => 10,
			'otherwise' => 'reject',
		),
	);

	private const TEXT = array(
		'type'     => 'string',
		'required' => true,
	);
	private const LIST = array(
		'type'     => 'array',
		'required' => true,
		'maxItems' => 500,
	);
	private const RULE = array(
		'type'                 => array( 'object', 'null' ),
		// A rule that was left out must not quietly mean "no limit".
		'required'             => true,
		'additionalProperties' => false,
	);

	public const AMOUNT  = array( 'pattern' => '^[0-9]{1,12}(\.[0-9]{1,6})?\z' ) + self::TEXT;
	public const COUNTRY = array( 'pattern' => '^[A-Z]{2}\z' ) + self::TEXT;
	public const ID      = array( 'pattern' => '^[1-9][0-9]{0,17}\z' ) + self::TEXT;
	public const COUNT   = array(
		'type'     => 'integer',
		'required' => true,
		'minimum'  => 0,
		'maximum'  => 1000000,
	);

	private const OTHERWISE   = array( 'otherwise' => array( 'enum' => array( 'reject', 'ask' ) ) + self::TEXT );
	private const AMOUNT_RULE = array( 'properties' => array( 'max' => self::AMOUNT ) + self::OTHERWISE ) + self::RULE;
	private const COUNT_RULE  = array( 'properties' => array( 'max' => self::COUNT ) + self::OTHERWISE ) + self::RULE;

	public const GUARDRAILS = array(
		'type'                 => 'object',
		'additionalProperties' => false,
		'validate_callback'    => array( self::class, 'check' ),
		'properties'           => array(
			'format'       => array(
				'type'     => 'integer',
				'required' => true,
				'enum'     => array( 1 ),
			),
			'currency'     => array( 'type' => 'string' ),
			'order_amount' => self::AMOUNT_RULE,
			'daily_amount' => self::AMOUNT_RULE,
			'quantity'     => self::COUNT_RULE,
			'products'     => array(
				'properties' => array(
					'mode'       => array( 'enum' => array( 'only', 'except' ) ) + self::TEXT,
					'products'   => array( 'items' => self::ID ) + self::LIST,
					'categories' => array( 'items' => self::ID ) + self::LIST,
				) + self::OTHERWISE,
			) + self::RULE,
			'destination'  => array( 'properties' => array( 'countries' => array( 'items' => self::COUNTRY ) + self::LIST ) + self::OTHERWISE ) + self::RULE,
			'open_orders'  => self::COUNT_RULE,
		),
	);

	private const AGENT_ID = '^[a-z0-9][a-z0-9._-]{0,31}\z';

	public const TRUSTED_AGENTS = array(
		'type'              => 'array',
		'maxItems'          => 20,
		'validate_callback' => array( self::class, 'check_agents' ),
		'items'             => array(
			'type'                 => 'object',
			'additionalProperties' => false,
			'properties'           => array(
				'id'         => array( 'pattern' => self::AGENT_ID ) + self::TEXT,
				'name'       => array(
					'minLength' => 1,
					'maxLength' => 80,
				) + self::TEXT,
				'key_id'     => array( 'pattern' => '^[A-Za-z0-9_.-]{1,64}\z' ) + self::TEXT,
				'public_key' => self::TEXT,
			),
		),
	);

	public const REFUND_LIMIT = array(
		'required'          => false,
		'validate_callback' => array( self::class, 'check' ),
	) + self::AMOUNT;

	public const OFFLINE_METHODS = array(
		'type'        => 'array',
		'uniqueItems' => true,
		'items'       => array(
			'type' => 'string',
			'enum' => array( 'bacs', 'cheque', 'cod' ),
		),
	);

	/**
	 * Checks a setting against its schema, and says in words what a pattern means.
	 *
	 * @param mixed           $value   The setting.
	 * @param WP_REST_Request $request Its request.
	 * @param string          $name    Its parameter.
	 * @return true|WP_Error
	 */
	public static function check( $value, WP_REST_Request $request, string $name ) {
		$valid = rest_validate_request_arg( $value, $request, $name );
		$words = array(
			self::AMOUNT['pattern']  => __( '19.99: digits, with a point before any decimals', 'lintel' ),
			self::COUNTRY['pattern'] => __( 'DE: a country code of two capital letters', 'lintel' ),
			self::AGENT_ID           => __( 'my-agent: up to 32 small letters, digits, dots, dashes and underscores', 'lintel' ),
		);
		return is_wp_error( $valid ) ? new WP_Error( $valid->get_error_code(), strtr( $valid->get_error_message(), $words ) ) : $valid;
	}

	/**
	 * Checks what a schema cannot say clearly of the trusted agents.
	 *
	 * @param mixed           $agents  The list.
	 * @param WP_REST_Request $request Its request.
	 * @param string          $name    Its parameter.
	 * @return true|WP_Error
	 */
	public static function check_agents( $agents, WP_REST_Request $request, string $name ) {
		$valid = self::check( $agents, $request, $name );
		if ( is_wp_error( $valid ) ) {
			return $valid;
		}
		$seen = array();
		foreach ( rest_sanitize_array( $agents ) as $agent ) {
			if ( ! preg_match( '/^[\w-]{42}[AEIMQUYcgkosw048]\z/', $agent['public_key'] ) ) {
				/* translators: %s: an agent's name */
				return new WP_Error( 'bad_public_key', sprintf( __( 'The public key of %s must be an Ed25519 key: 43 letters, digits, - and _.', 'lintel' ), $agent['name'] ) );
			}
			if ( isset( $seen[ $agent['id'] ][ $agent['key_id'] ] ) ) {
				/* translators: 1: an agent's id, 2: a key's id */
				return new WP_Error( 'duplicate_key', sprintf( __( 'The agent %1$s has the key %2$s twice.', 'lintel' ), $agent['id'], $agent['key_id'] ) );
			}
			$seen[ $agent['id'] ][ $agent['key_id'] ] = true;
		}
		return true;
	}

	/**
	 * Guardrails that the owner has just entered, and so meant in the shop's currency of today.
	 *
	 * @param array<string, mixed> $guardrails Whatever currency they name is ignored.
	 * @return array<string, mixed>
	 */
	public static function as_entered( array $guardrails ): array {
		return self::with_currency( array( 'currency' => null ) + $guardrails );
	}

	/**
	 * Guardrails that name the currency of their amounts: the shop's, unless they have one.
	 *
	 * @param array<string, mixed> $guardrails Saved or default ones.
	 * @return array<string, mixed>
	 */
	public static function with_currency( array $guardrails ): array {
		$guardrails['currency'] ??= strtoupper( (string) get_option( 'woocommerce_currency' ) );
		return $guardrails;
	}
}
