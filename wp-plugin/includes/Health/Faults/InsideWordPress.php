<?php
/**
 * What is amiss in WordPress itself.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health\Faults;

/**
 * `Inside` finds these without a request.
 *
 * @phpstan-import-type Fault from \Lintel\Health\Advice
 */
final class InsideWordPress {
	/**
	 * The faults, by code.
	 *
	 * @return array<string, Fault>
	 */
	public static function all(): array {
		return array(
			'no_woocommerce'    => array(
				'warning',
				__( 'WooCommerce is not active', 'lintel' ),
				__( 'Without it there are no products for agents to find.', 'lintel' ),
				__( 'Install and activate WooCommerce.', 'lintel' ),
			),
			'coming_soon'       => array(
				'warning',
				__( 'The shop is in coming-soon mode', 'lintel' ),
				__( 'Agents see only what a visitor can, so the shop is closed to them.', 'lintel' ),
				__( 'When you are ready, choose Live under WooCommerce, Settings, Site visibility.', 'lintel' ),
			),
			'paused'            => array(
				'warning',
				__( 'Lintel is paused', 'lintel' ),
				__( 'The shop is closed to agents.', 'lintel' ),
				__( 'Resume it on Lintel’s Skills tab.', 'lintel' ),
			),
			'admin_rest_locked' => array(
				'warning',
				__( 'The Lintel screen cannot use the REST API', 'lintel' ),
				__( 'A security plugin locks the REST API even for you. Agents are not affected.', 'lintel' ),
				__( 'Allow the REST API for logged-in users, or add lintel/v1 to the namespaces that it allows.', 'lintel' ),
			),
			'audit_rewritten'   => array(
				'warning',
				__( 'The activity log has been rewritten', 'lintel' ),
				__( 'The log at the edge no longer holds a record that this site saw earlier.', 'lintel' ),
				__( 'Ask the edge’s operator whether they restored a backup. If they cannot explain it, move to another edge.', 'lintel' ),
			),
		);
	}
}
