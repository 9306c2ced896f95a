import { Notice } from '@wordpress/components';
import { __ } from '@wordpress/i18n';

export function WooCommerceNotice() {
	return (
		<Notice
			status="warning"
			isDismissible={ false }
			actions={ [
				{ label: __( 'Go to Plugins', 'lintel' ), url: 'plugins.php' },
			] }
		>
			{ __(
				'WooCommerce is not active. Agents can search products and check stock once it is.',
				'lintel'
			) }
		</Notice>
	);
}
