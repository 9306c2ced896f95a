import { ToggleControl } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { useSetting } from '../state/use-setting';
import type { ConnectedProps } from '../types';
import { ErrorNotice } from './error-notice';
import { Section } from './section';

export function PauseCard( { state }: ConnectedProps ) {
	const { value, save, error } = useSetting( state, 'paused' );
	return (
		<Section title={ __( 'Access', 'lintel' ) }>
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
			<ErrorNotice message={ error } />
		</Section>
	);
}
