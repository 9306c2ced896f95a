<?php
/**
 * What an operation's input must look like.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

/**
 * A shape is one of the kinds of value below, a list of one shape, or the shapes of an object's
 * members. A member whose name ends in "?" may be missing, and "*" stands for any name.
 */
final class Shape {
	public const TEXT             = 'a string';
	public const INTEGER          = 'a whole number';
	public const QUANTITY         = 'a whole number above 0';
	public const TIME             = 'a time in Unix seconds';
	public const AMOUNT           = 'an amount such as "19.99"';
	public const OBJECT           = 'an object';
	public const CONSENT          = "a consent's id";
	public const ORDER_REFERENCE  = 'a reference such as "agent/mandate"';
	public const REFUND_REFERENCE = 'a reference such as "agent/mandate/refund"';

	/** Orders and refunds share a table, so neither's reference may pass for the other's. */
	private const PATTERNS = array(
		self::TEXT             => '~^~',
		self::AMOUNT           => '~^-?\d{1,12}(\.\d{1,12})?\z~',
		self::CONSENT          => '~^[0-9a-f]{32}\z~',
		self::ORDER_REFERENCE  => '~^[\w.-]{1,32}/[\w-]{1,48}\z~',
		self::REFUND_REFERENCE => '~^[\w.-]{1,32}/[\w-]{1,48}/refund\z~',
	);

	private const MAX_ITEMS = 1000;

	/**
	 * A value of a shape, without any members that the shape does not name.
	 *
	 * @param mixed               $value Decoded JSON.
	 * @param string|array<mixed> $shape What it must be.
	 * @param string              $path  Where it is in the input.
	 * @return mixed
	 * @throws Refusal If it is anything else.
	 */
	public static function read( $value, $shape, string $path ) {
		if ( is_string( $shape ) ? ! self::is( $value, $shape ) : ! is_array( $value ) || count( $value ) > self::MAX_ITEMS ) {
			$expected = is_string( $shape ) ? $shape : ( isset( $shape[0] ) ? 'a list' : 'an object' ) . ' of at most ' . self::MAX_ITEMS . ' items';
			throw new Refusal( 'bad_input', "\"$path\" must be $expected." );
		}
		if ( is_string( $shape ) ) {
			return $value;
		}
		$each = $shape[0] ?? $shape['*'] ?? null;
		if ( $each ) {
			return array_map( static fn( $item ) => self::read( $item, $each, "$path.*" ), isset( $shape[0] ) ? array_values( $value ) : $value );
		}
		$members = array();
		foreach ( $shape as $key => $member ) {
			$name = rtrim( $key, '?' );
			if ( $name === $key || isset( $value[ $name ] ) ) {
				$members[ $name ] = self::read( $value[ $name ] ?? null, $member, "$path.$name" );
			}
		}
		return $members;
	}

	/**
	 * Whether a value is of a kind.
	 *
	 * @param mixed  $value Decoded JSON.
	 * @param string $kind  One of the public constants.
	 */
	private static function is( $value, string $kind ): bool {
		switch ( $kind ) {
			case self::OBJECT:
				return is_array( $value );
			case self::INTEGER:
				return is_int( $value );
			case self::QUANTITY:
				return is_int( $value ) && $value > 0;
			case self::TIME:
				return is_int( $value ) && $value >= 0 && $value < 1e10;
			default:
				return is_string( $value ) && 1 === preg_match( self::PATTERNS[ $kind ], $value );
		}
	}
}
