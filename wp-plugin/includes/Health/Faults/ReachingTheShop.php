<?php
/**
 * Why the edge cannot reach the shop.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health\Faults;

/**
 * The edge finds these, and each keeps agents out.
 *
 * @phpstan-import-type Fault from \Lintel\Health\Advice
 */
final class ReachingTheShop {
	/**
	 * The faults, by code.
	 *
	 * @return array<string, Fault>
	 */
	public static function all(): array {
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
}
