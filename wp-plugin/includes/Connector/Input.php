<?php
/**
 * An operation's input.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

/**
 * Gives each field in the type expected, or refuses the operation.
 */
final class Input {
	private const MAX_ITEMS = 1000;

	/**
	 * The decoded fields.
	 *
	 * @var array<string, mixed>
	 */
	private array $fields;

	/**
	 * Decodes an input.
	 *
	 * @param string $json A JSON object.
	 * @throws Refusal If it is not one.
	 */
	public function __construct( string $json ) {
		$fields = json_decode( $json, true, 32 );
		if ( ! is_array( $fields ) ) {
			throw new Refusal( 'bad_input', 'The input is not a JSON object.' );
		}
		$this->fields = $fields;
	}

	/**
	 * A whole number.
	 *
	 * @param string $name The field.
	 */
	public function integer( string $name ): int {
		return $this->field( $name, 'a whole number', 'is_int' );
	}

	/**
	 * A string.
	 *
	 * @param string $name The field.
	 */
	public function string( string $name ): string {
		return $this->field( $name, 'a string', 'is_string' );
	}

	/**
	 * An object, whose members the edge has checked.
	 *
	 * @param string $name The field.
	 * @return array<string, mixed>
	 */
	public function object( string $name ): array {
		return $this->field( $name, 'an object', 'is_array' );
	}

	/**
	 * Whether an optional field is there.
	 *
	 * @param string $name The field.
	 */
	public function has( string $name ): bool {
		return isset( $this->fields[ $name ] );
	}

	/**
	 * A list of whole numbers.
	 *
	 * @param string $name The field.
	 * @return int[]
	 */
	public function integers( string $name ): array {
		return $this->items( $name, 'whole numbers', 'is_int' );
	}

	/**
	 * A list of strings.
	 *
	 * @param string $name The field.
	 * @return string[]
	 */
	public function strings( string $name ): array {
		return $this->items( $name, 'strings', 'is_string' );
	}

	/**
	 * A list whose items all pass a test.
	 *
	 * @param string   $name     The field.
	 * @param string   $expected What the items must be, in words.
	 * @param callable $test     Passes a good item.
	 * @return mixed[]
	 */
	private function items( string $name, string $expected, callable $test ): array {
		$is_list = static fn( $items ): bool => is_array( $items ) && count( $items ) <= self::MAX_ITEMS && array_filter( $items, $test ) === $items;
		return array_values( $this->field( $name, 'a list of at most ' . self::MAX_ITEMS . " $expected", $is_list ) );
	}

	/**
	 * A field that passes a test.
	 *
	 * @param string   $name     The field.
	 * @param string   $expected What it must be, in words.
	 * @param callable $test     Passes a good value.
	 * @return mixed
	 * @throws Refusal If it does not.
	 */
	private function field( string $name, string $expected, callable $test ) {
		$value = $this->fields[ $name ] ?? null;
		if ( ! $test( $value ) ) {
			throw new Refusal( 'bad_input', "\"$name\" must be $expected." );
		}
		return $value;
	}
}
