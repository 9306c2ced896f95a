import { Card, CardBody, ToggleControl } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { Message } from '../components/message';
import { useSetting } from '../state/use-setting';
import type { AdminState } from '../types';

export function PauseCard( { state }: { state: AdminState } ) {
	const { value, save, error } = useSetting( state, 'paused' );
	return (
		<Card>
			<CardBody className="lintel-section lintel-stack lintel-switch">
				<ToggleControl
					__nextHasNoMarginBottom
					label={ __( 'Pause Lintel', 'lintel' ) }
					help={ __(
						'Closes your shop to agents and keeps your settings. People can shop as usual.',
						'lintel'
					) }
					checked={ value }
					onChange={ save }
				/>
				<Message text={ error } />
			</CardBody>
		</Card>
	);
}
