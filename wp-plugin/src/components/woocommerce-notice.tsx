import { __ } from '@wordpress/i18n';
import { Message } from './message';

export function WooCommerceNotice() {
	return (
		<Message
			status="warning"
			text={ __(
				'WooCommerce is not active. Agents can search products and check stock once it is.',
				'lintel'
			) }
			action={ {
				label: __( 'Go to Plugins', 'lintel' ),
				url: 'plugins.php',
			} }
		/>
	);
}
