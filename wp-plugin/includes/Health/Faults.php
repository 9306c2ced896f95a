<?php
/**
 * Every fault that Lintel can name.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health;

/**
 * By code: how bad it is, the finding, its cause and its fix. docs/hosting.md lists the same codes.
 *
 * @phpstan-type Entry array{string, string, string, string}
 */
final class Faults {
	/**
	 * All of them.
	 *
	 * @return array<string, Entry>
	 */
	public static function all(): array {
		return self::reaching() + self::calling() + self::serving() + self::within();
	}

	/**
	 * Why the edge cannot reach the shop.
	 *
	 * @return array<string, Entry>
	 */
	private static function reaching(): array {
		return array(
			'challenge'         => array(
				'critical',
				__( 'A firewall is challenging AI agents', 'lintel' ),
				__( 'A bot filter answers with a “prove you are human” page, which no agent can pass.', 'lintel' ),
				__( 'In Cloudflare, switch off Bot Fight Mode, which ignores skip rules; with Super Bot Fight Mode or a managed challenge, add a skip rule instead. Elsewhere, ask your host. The addresses to allow are /mcp, /.well-known/ and any that contain rest_route=/lintel/v1/.', 'lintel' ),
			),
			'blocked'           => array(
				'critical',
				__( 'The web server is refusing Lintel’s requests', 'lintel' ),
				__( 'A firewall rule, a security plugin or a site-wide password turns them away before Lintel sees them.', 'lintel' ),
				__( 'Allow POST requests to addresses that contain rest_route=/lintel/v1/, or ask your host to. Lintel checks a signature on each one.', 'lintel' ),
			),
			'rest_locked'       => array(
				'critical',
				__( 'The REST API is locked against Lintel', 'lintel' ),
				__( 'A security plugin or your host refuses REST requests before Lintel sees them. The connection’s secret is not at fault.', 'lintel' ),
				__( 'Add lintel/v1 to the REST namespaces that it allows.', 'lintel' ),
			),
			'cached_reply'      => array(
				'critical',
				__( 'A cache is answering in the shop’s place', 'lintel' ),
				__( 'A cache or CDN gives Lintel a stored reply, although each request is a POST that must not be cached.', 'lintel' ),
				__( 'Exclude /mcp and addresses that contain rest_route=/lintel/v1/ from the cache, for bots too, and then empty it.', 'lintel' ),
			),
			'server_error'      => array(
				'critical',
				__( 'The shop’s server answers with an error', 'lintel' ),
				__( 'PHP is down or overloaded, a plugin has crashed, or the site is in maintenance.', 'lintel' ),
				__( 'Check that the shop opens in a browser, and look in the PHP error log.', 'lintel' ),
			),
			'not_lintel'        => array(
				'critical',
				__( 'Something other than Lintel answers at this address', 'lintel' ),
				__( 'The address leads to another site, or a maintenance or coming-soon page answers every request.', 'lintel' ),
				__( 'Check that the Site Address in WordPress’s settings leads to this site, and switch off any maintenance page.', 'lintel' ),
			),
			'wrong_secret'      => array(
				'critical',
				__( 'Another copy of the site answers at this address', 'lintel' ),
				__( 'The site that the edge reaches holds a different connection, as happens during a change of host or after restoring a backup.', 'lintel' ),
				__( 'If you have just changed host, wait for the domain to point here. Otherwise disconnect, and connect with a new invite.', 'lintel' ),
			),
			'wrong_clock'       => array(
				'critical',
				__( 'This server’s clock is wrong', 'lintel' ),
				__( 'It is more than five minutes from the edge’s, so each side refuses the other’s requests as out of date.', 'lintel' ),
				__( 'Ask your host to set the server’s clock by NTP. The time zone in WordPress’s settings plays no part.', 'lintel' ),
			),
			'redirect'          => array(
				'critical',
				__( 'The shop’s address redirects elsewhere', 'lintel' ),
				__( 'Lintel follows no redirects, so it needs the address at which the shop really answers.', 'lintel' ),
				__( 'Make the Site Address in WordPress’s settings the final one, with or without www, or exempt index.php from the redirect.', 'lintel' ),
			),
			'tls'               => array(
				'critical',
				__( 'The shop’s certificate is not trusted', 'lintel' ),
				__( 'It has expired, is for another name, or lacks an intermediate certificate.', 'lintel' ),
				__( 'Renew the certificate in your hosting panel, or ask your host to.', 'lintel' ),
			),
			'dns'               => array(
				'critical',
				__( 'The shop’s domain cannot be found', 'lintel' ),
				__( 'Its name does not lead to a server.', 'lintel' ),
				__( 'Check that the domain has not expired, and that its DNS records point to your host.', 'lintel' ),
			),
			'forbidden_address' => array(
				'critical',
				__( 'The shop is not on the public internet', 'lintel' ),
				__( 'Its name points to a private address, which the edge does not contact.', 'lintel' ),
				__( 'Connect the shop once it is on a public domain with HTTPS.', 'lintel' ),
			),
			'connection'        => array(
				'critical',
				__( 'The edge cannot connect to the shop', 'lintel' ),
				__( 'The server is down, or a firewall drops the edge’s connections.', 'lintel' ),
				__( 'Check that the shop opens in a browser. If it does, ask your host whether they block the edge.', 'lintel' ),
			),
			'timeout'           => array(
				'critical',
				__( 'The shop does not answer in time', 'lintel' ),
				__( 'The server is overloaded, or a firewall silently drops the edge’s requests.', 'lintel' ),
				__( 'Check that the shop opens quickly in a browser. If it does, ask your host whether they block the edge.', 'lintel' ),
			),
		);
	}

	/**
	 * Why the shop cannot use the edge.
	 *
	 * @return array<string, Entry>
	 */
	private static function calling(): array {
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

	/**
	 * What hinders agents on the shop's own domain.
	 *
	 * @return array<string, Entry>
	 */
	private static function serving(): array {
		return array(
			'proxy_blocked'          => array(
				'warning',
				__( 'Agents cannot use the MCP address on your domain', 'lintel' ),
				__( 'A firewall, a cache, the host’s error page or a folder named mcp answers in Lintel’s place. Lintel has switched to advertising the edge’s address, which works.', 'lintel' ),
				__( 'To use your own domain, let POST requests to /mcp reach WordPress uncached.', 'lintel' ),
			),
			'proxy_cut_off'          => array(
				'warning',
				__( 'The MCP address on your domain cannot reach the edge', 'lintel' ),
				__( 'This site’s request to the edge failed. Lintel has switched to advertising the edge’s address, which works.', 'lintel' ),
				__( 'Ask your host to allow outgoing HTTPS to the edge.', 'lintel' ),
			),
			'proxy_garbled'          => array(
				'warning',
				__( 'Replies from the MCP address on your domain are garbled', 'lintel' ),
				__( 'Something adds to them or changes their type, so agents cannot read them. Lintel has switched to advertising the edge’s address, which works.', 'lintel' ),
				__( 'Remove the stray output if it is reported here. Otherwise exclude /mcp from whatever rewrites your pages.', 'lintel' ),
			),
			'authorization_stripped' => array(
				'warning',
				__( 'The web server drops the Authorization header', 'lintel' ),
				__( 'Agents need it to act for a signed-in shopper. Lintel has switched to advertising the edge’s address, which works.', 'lintel' ),
				__( 'To use your own domain, ask your host to pass the header to PHP. On Apache, add “CGIPassAuth On” to .htaccess.', 'lintel' ),
			),
			'well_known_blocked'     => array(
				'warning',
				__( 'Agents cannot read /.well-known/ on your domain', 'lintel' ),
				__( 'The web server blocks paths that begin with a dot, or keeps that folder for certificates. Agents that know your MCP address still work, but fewer will find it.', 'lintel' ),
				__( 'Ask your host to pass requests under /.well-known/ to WordPress when no file matches.', 'lintel' ),
			),
			'well_known_taken'       => array(
				'warning',
				__( 'Another agent card is served in place of Lintel’s', 'lintel' ),
				__( 'A file, another plugin or an old cached copy answers at /.well-known/agent-card.json.', 'lintel' ),
				__( 'Remove that file or switch off the other card, and then empty your cache.', 'lintel' ),
			),
			'stale_cache'            => array(
				'warning',
				__( 'A cache serves an old agent card', 'lintel' ),
				__( 'It keeps Lintel’s documents for longer than the five minutes they allow, so agents see old skills and addresses.', 'lintel' ),
				__( 'Exclude /.well-known/ from your page cache or CDN, and then empty it.', 'lintel' ),
			),
			'clock_drifting'         => array(
				'warning',
				__( 'This server’s clock is drifting', 'lintel' ),
				__( 'It is more than two minutes from the edge’s. At five, agents can no longer use the shop.', 'lintel' ),
				__( 'Ask your host to set the server’s clock by NTP.', 'lintel' ),
			),
			'output_discarded'       => array(
				'warning',
				__( 'A plugin or theme prints stray text', 'lintel' ),
				__( 'Lintel removes it from its own replies, but it can break feeds and other integrations.', 'lintel' ),
				__( 'Update the plugin or theme that prints it, and set WP_DEBUG_DISPLAY to false. Save a file that has a byte-order mark as “UTF-8 without BOM”.', 'lintel' ),
			),
			'output_early'           => array(
				'warning',
				__( 'A file prints stray text before Lintel starts', 'lintel' ),
				__( 'The text has been sent by the time Lintel runs, so it spoils every reply on your domain.', 'lintel' ),
				__( 'Remove the stray text or byte-order mark from the file named here, or switch on PHP’s output_buffering.', 'lintel' ),
			),
		);
	}

	/**
	 * What is amiss in WordPress itself.
	 *
	 * @return array<string, Entry>
	 */
	private static function within(): array {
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
