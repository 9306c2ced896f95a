import { __ } from '@wordpress/i18n';
import { Address } from '../components/address';
import { TaskButton } from '../components/buttons';
import { Section } from '../components/section';
import { MoveCard } from '../settings/move-card';
import { useAction } from '../state/use-action';
import type { StateOf } from '../types';

export function CopyScreen( { state }: { state: StateOf< 'copy' > } ) {
	const disconnect = useAction( 'disconnect' );
	return (
		<div className="lintel-stack lintel-narrow">
			<Section
				title={ __( 'This site has a new address', 'lintel' ) }
				description={ __(
					'Lintel was connected at another address. It sends nothing from here, so a staging site cannot change what agents see of your live shop.',
					'lintel'
				) }
			>
				<Address
					label={ __( 'Connected at', 'lintel' ) }
					url={ state.connected_url }
				/>
			</Section>
			<MoveCard from={ state.connected_url } />
			<Section
				title={ __( 'Is this a staging site or a copy?', 'lintel' ) }
				description={ __(
					'Then there is nothing to do. To connect it as a shop of its own, forget the connection here. Your live shop stays connected.',
					'lintel'
				) }
			>
				<TaskButton task={ disconnect }>
					{ __( 'Forget the connection here', 'lintel' ) }
				</TaskButton>
			</Section>
		</div>
	);
}
