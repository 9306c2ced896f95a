import { RadioControl } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { useSetting } from '../state/use-setting';
import type { ConnectedProps } from '../types';
import { Address } from './address';
import { ErrorNotice } from './error-notice';
import { Section } from './section';

export function AdvertisedAddressCard( { state }: ConnectedProps ) {
	const { value, save, error } = useSetting( state, 'endpoint' );
	const title = __( 'Address given to agents', 'lintel' );
	return (
		<Section title={ title }>
			<RadioControl
				label={ title }
				hideLabelFromVision
				selected={ value }
				onChange={ ( choice ) =>
					save( choice === 'edge' ? 'edge' : 'shop' )
				}
				options={ [
					{
						value: 'shop',
						label: __( 'Your shop’s address', 'lintel' ),
						description: __(
							'Recommended. Agents see your own domain, and your site passes their requests on.',
							'lintel'
						),
					},
					{
						value: 'edge',
						label: __( 'The edge’s address', 'lintel' ),
						description: __(
							'Lighter on your hosting. Choose this if a firewall or security plugin turns agents away.',
							'lintel'
						),
					},
				] }
			/>
			<ErrorNotice message={ error } />
			<Address
				label={ __( 'Agents are sent to', 'lintel' ) }
				url={ state.status.endpoints.advertised }
			/>
		</Section>
	);
}
