import { __, sprintf } from '@wordpress/i18n';
import { Message } from '../components/message';
import { WooCommerceNotice } from '../components/woocommerce-notice';
import { useOpenTab } from '../tabs';
import type { ConnectedProps } from '../types';

export function Dashboard( { state }: ConnectedProps ) {
	const { problem } = state.status;
	const { name, Content } = useOpenTab();
	return (
		<>
			{ ! state.woocommerce && <WooCommerceNotice /> }
			{ problem && name !== 'health' && (
				<Message
					text={ sprintf(
						/* translators: %s: an error message, as a full sentence. */
						__(
							'The edge’s last request to your shop failed. %s',
							'lintel'
						),
						problem.message
					) }
					action={ {
						label: __( 'See how to fix it', 'lintel' ),
						url: '#health',
					} }
				/>
			) }
			<Content state={ state } />
		</>
	);
}
