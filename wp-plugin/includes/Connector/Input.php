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
	private const ADDRESS = array( '*' => Shape::TEXT );

	/** The shape of each field that holds an object, as in shared/connector.ts. */
	private const OBJECTS = array(
		'basket'   => array(
			'lines'           => array(
				array(
					'id'       => Shape::TEXT,
					'choices'  => array( Shape::TEXT ),
					'quantity' => Shape::QUANTITY,
				),
			),
			'addresses?'      => array(
				'billing'  => self::ADDRESS,
				'shipping' => self::ADDRESS,
			),
			'coupon?'         => Shape::TEXT,
			'shipping_rate?'  => Shape::TEXT,
			'payment_method?' => Shape::TEXT,
		),
		'mandate'  => Shape::OBJECT,
		'agent'    => array(
			'id'         => Shape::TEXT,
			'public_key' => Shape::TEXT,
		),
		'ceiling'  => array(
			'total'    => Shape::AMOUNT,
			'currency' => Shape::TEXT,
		),
		'referral' => array(
			'reasons'   => array( Shape::TEXT ),
			'lapses_at' => Shape::TIME,
		),
		'access'   => array(
			'consent?' => Shape::CONSENT,
			'order?'   => Shape::TEXT,
		),
		'ask'      => array(
			'lines?'  => array(
				array(
					'id'       => Shape::TEXT,
					'quantity' => Shape::QUANTITY,
				),
			),
			'amount?' => Shape::AMOUNT,
			'ceiling' => Shape::AMOUNT,
		),
	);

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
	 * @param string $kind Of those in `Shape`.
	 */
	public function integer( string $name, string $kind = Shape::INTEGER ): int {
		return $this->field( $name, $kind );
	}

	/**
	 * A string.
	 *
	 * @param string $name The field.
	 * @param string $kind Of those in `Shape`.
	 */
	public function string( string $name, string $kind = Shape::TEXT ): string {
		return $this->field( $name, $kind );
	}

	/**
	 * One of the `OBJECTS`.
	 *
	 * @param string $name The field.
	 * @return array<string, mixed>
	 */
	public function object( string $name ): array {
		return $this->field( $name, self::OBJECTS[ $name ] );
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
		return $this->field( $name, array( Shape::INTEGER ) );
	}

	/**
	 * A list of strings.
	 *
	 * @param string $name The field.
	 * @param string $kind Of those in `Shape`.
	 * @return string[]
	 */
	public function strings( string $name, string $kind = Shape::TEXT ): array {
		return $this->field( $name, array( $kind ) );
	}

	/**
	 * A field of a shape.
	 *
	 * @param string              $name  The field.
	 * @param string|array<mixed> $shape What it must be.
	 * @return mixed
	 */
	private function field( string $name, $shape ) {
		return Shape::read( $this->fields[ $name ] ?? null, $shape, $name );
	}
}
