<?php
/**
 * Text for the shop's privacy policy.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

/**
 * WordPress shows it under Settings, Privacy, Policy Guide.
 */
final class Privacy {
	/**
	 * Suggests the text.
	 */
	public static function suggest(): void {
		$tutorial   = __( 'Lintel sends data only to the edge named in your invite link. Name its operator below, link to their privacy policy, and ask them where the edge stores data and how long it keeps its log.', 'lintel' );
		$paragraphs = array(
			__( 'AI agents, such as shopping assistants, can search this shop and use it on your behalf. Their requests are handled for us by [name of the edge’s operator].', 'lintel' ),
			__( 'That service receives each request that an agent makes and the IP address it came from, which is used to limit abuse. It keeps a log of the time, the agent’s name, the kind of request and its outcome. The words of a search are kept for a limited time, and we can erase them.', 'lintel' ),
			__( 'If an agent asks for a quote or places an order for you, the name, address and contact details that it gives pass through the service to this shop. The service does not store them, and never receives card details.', 'lintel' ),
			__( 'If you let an agent see your orders or ask for a refund, those orders’ contents and state, and the reason that you give, pass through the service without being stored. When you give that consent as a guest, it receives your IP address, to limit guessing. You can withdraw a consent under My Account.', 'lintel' ),
			__( 'Nothing else is sent to the service about your visits to this site.', 'lintel' ),
		);
		wp_add_privacy_policy_content(
			__( 'Lintel', 'lintel' ),
			'<p class="privacy-policy-tutorial">' . esc_html( $tutorial ) . '</p>' . wpautop( esc_html( implode( "\n\n", $paragraphs ) ) )
		);
	}
}
