import { Button } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { Address } from './address';
import { DisconnectDialog } from './disconnect-dialog';
import { Section } from './section';

export function ConnectionCard( { edgeUrl }: { edgeUrl: string } ) {
	const [ confirming, setConfirming ] = useState( false );
	return (
		<Section title={ __( 'Connection', 'lintel' ) }>
			<Address label={ __( 'Your edge', 'lintel' ) } url={ edgeUrl } />
			<Button
				__next40pxDefaultSize
				variant="secondary"
				isDestructive
				onClick={ () => setConfirming( true ) }
			>
				{ __( 'Disconnect', 'lintel' ) }
			</Button>
			{ confirming && (
				<DisconnectDialog onClose={ () => setConfirming( false ) } />
			) }
		</Section>
	);
}
