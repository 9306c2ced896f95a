<?php
/**
 * What a shopper's browser sent.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Consent;

/**
 * The callers check the nonce.
 */
final class Form {
	/**
	 * A posted field as one line of text, or an empty string.
	 *
	 * @param string $name The field.
	 */
	public static function field( string $name ): string {
		// phpcs:ignore WordPress.Security -- Only compared. Sanitizing would alter a "%" in an email.
		return is_string( $_POST[ $name ] ?? null ) ? trim( wp_unslash( $_POST[ $name ] ) ) : '';
	}
}
