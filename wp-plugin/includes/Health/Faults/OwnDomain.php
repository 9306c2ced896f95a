<?php
/**
 * What hinders agents on the shop's own domain.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health\Faults;

/**
 * The edge's own address works in spite of these.
 *
 * @phpstan-import-type Fault from \Lintel\Health\Advice
 */
final class OwnDomain {
	/**
	 * The faults, by code.
	 *
	 * @return array<string, Fault>
	 */
	public static function all(): array {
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
}
