<?php
/**
 * A WooCommerce session that ends with the request.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

/**
 * It sets no cookie and writes no row. Extensions call the default handler's methods on whatever
 * session there is, so it has them all.
 */
final class MemorySession extends \WC_Session_Handler {
	/**
	 * Starts empty, and hooks nothing that would save it.
	 *
	 * @return void
	 */
	public function init() {
		$this->_customer_id = $this->generate_customer_id();
	}

	/**
	 * Saves nothing.
	 *
	 * @param string|int $old_session_key Unused.
	 * @return void
	 */
	public function save_data( $old_session_key = '' ) {}
}
