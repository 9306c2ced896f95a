import { __ } from '@wordpress/i18n';
import { ActionButton } from '../components/action-button';
import { Address } from '../components/address';
import { Section } from '../components/section';
import type { StateOf } from '../types';

export function CopyScreen( { state }: { state: StateOf< 'copy' > } ) {
	return (
		<Section
			title={ __( 'This site looks like a copy', 'lintel' ) }
			description={ __(
				'Lintel was connected at another address. It sends nothing from here, so a staging site cannot change what agents see of your live shop.',
				'lintel'
			) }
		>
			<Address
				label={ __( 'Connected at', 'lintel' ) }
				url={ state.connected_url }
			/>
			<p>
				{ __(
					'If this is a staging site, there is nothing to do. If your shop has moved here, forget the old connection and connect with a new invite link.',
					'lintel'
				) }
			</p>
			<ActionButton action="disconnect">
				{ __( 'Forget the old connection', 'lintel' ) }
			</ActionButton>
		</Section>
	);
}
