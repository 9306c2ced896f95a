import { __ } from '@wordpress/i18n';
import { Address } from '../components/address';
import { ConfirmButton } from '../components/confirm-button';
import { Section } from '../components/section';
import { useAction } from '../state/use-action';

export function ConnectionCard( { edgeUrl }: { edgeUrl: string } ) {
	return (
		<Section title={ __( 'Connection', 'lintel' ) }>
			<Address label={ __( 'Your edge', 'lintel' ) } url={ edgeUrl } />
			<ConfirmButton
				action={ __( 'Disconnect', 'lintel' ) }
				question={ __( 'Disconnect your shop?', 'lintel' ) }
				task={ useAction( 'disconnect' ) }
			>
				{ __(
					'Agents will no longer be able to use your shop, and connecting again takes a new invite link. Waiting orders and refunds are dropped, and shoppers’ consents end. Export the activity log first if you want it. For a short break, pause Lintel instead.',
					'lintel'
				) }
			</ConfirmButton>
		</Section>
	);
}
