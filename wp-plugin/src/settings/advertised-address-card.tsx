import { __ } from '@wordpress/i18n';
import { Address } from '../components/address';
import { Choice } from '../components/choice';
import { Message } from '../components/message';
import { Section } from '../components/section';
import { useSetting } from '../state/use-setting';
import type { ConnectedProps } from '../types';

const ADDRESSES = {
	shop: {
		label: __( 'Your shop’s address', 'lintel' ),
		description: __(
			'Recommended. Agents see your own domain, and your site passes their requests on.',
			'lintel'
		),
	},
	edge: {
		label: __( 'The edge’s address', 'lintel' ),
		description: __(
			'Lighter on your hosting. Choose this if a firewall or security plugin turns agents away.',
			'lintel'
		),
	},
};

export function AdvertisedAddressCard( { state }: ConnectedProps ) {
	const { value, save, error } = useSetting( state, 'endpoint' );
	const title = __( 'Address given to agents', 'lintel' );
	return (
		<Section title={ title }>
			<Choice
				label={ title }
				hideLabelFromVision
				options={ ADDRESSES }
				value={ value }
				onChange={ save }
			/>
			<Message text={ error } />
			<Address
				label={ __( 'Agents are sent to', 'lintel' ) }
				url={ state.status.endpoints.advertised }
			/>
		</Section>
	);
}
