<?php
/**
 * Why the shop cannot use the edge.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health\Faults;

/**
 * The plugin finds these when it calls the edge, or has no connection to call it with.
 *
 * @phpstan-import-type Fault from \Lintel\Health\Advice
 */
final class ReachingTheEdge {
	/**
	 * The faults, by code.
	 *
	 * @return array<string, Fault>
	 */
	public static function all(): array {
		return array(
			'not_connected'    => array(
				'warning',
				__( 'Lintel is not connected', 'lintel' ),
				__( 'Agents cannot find the shop until it is connected to an edge.', 'lintel' ),
				__( 'Paste an invite link on the Lintel screen.', 'lintel' ),
			),
			'copy'             => array(
				'warning',
				__( 'This site is not at the address that was connected', 'lintel' ),
				__( 'Lintel takes it for a staging copy, and does nothing here.', 'lintel' ),
				__( 'If the shop has moved here, say so on the Lintel screen. On a staging copy there is nothing to do.', 'lintel' ),
			),
			'outgoing_blocked' => array(
				'critical',
				__( 'This site may not make outgoing requests', 'lintel' ),
				__( 'WordPress, or a plugin, blocks requests to the edge.', 'lintel' ),
				__( 'Add the edge’s host name to WP_ACCESSIBLE_HOSTS in wp-config.php, or allow it in the plugin that blocks requests.', 'lintel' ),
			),
			'edge_unreachable' => array(
				'critical',
				__( 'This site cannot reach the edge', 'lintel' ),
				__( 'The edge is down, or your host blocks outgoing connections.', 'lintel' ),
				__( 'Open the edge’s address in a browser. If it answers, ask your host to allow outgoing HTTPS to it. If not, tell the edge’s operator.', 'lintel' ),
			),
			'disowned'         => array(
				'critical',
				__( 'The edge no longer knows this site', 'lintel' ),
				__( 'Its operator revoked it, or it was disconnected, moved or connected again from elsewhere.', 'lintel' ),
				__( 'Disconnect, and connect with a new invite.', 'lintel' ),
			),
			'still_live'       => array(
				'warning',
				__( 'The shop is still live at its old address', 'lintel' ),
				__( 'The old address still answers as this shop, so this site is taken for a copy.', 'lintel' ),
				__( 'If the shop has really moved, redirect the old address here or deactivate Lintel there, and try again.', 'lintel' ),
			),
			'maybe_live'       => array(
				'warning',
				__( 'The old address may only be down', 'lintel' ),
				__( 'The old address gives no clear answer, and was the live shop less than a day ago.', 'lintel' ),
				__( 'Redirect the old address here, or try again once it has been silent for a day.', 'lintel' ),
			),
		);
	}
}
