<?php
/**
 * An operation that the shop will not do.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

/**
 * It reaches the edge as a signed error.
 */
final class Refusal extends \RuntimeException {
	/**
	 * A stable code.
	 *
	 * @var string
	 */
	public string $reason;

	/**
	 * Makes a refusal.
	 *
	 * @param string $reason  A stable code.
	 * @param string $message A sentence in English.
	 */
	public function __construct( string $reason, string $message ) {
		parent::__construct( $message );
		$this->reason = $reason;
	}

	/**
	 * The refusal in the shape of `ShopReply` in shared/connector.ts.
	 *
	 * @return array{error: array{code: string, message: string}}
	 */
	public function reply(): array {
		return array(
			'error' => array(
				'code'    => $this->reason,
				'message' => $this->getMessage(),
			),
		);
	}
}
