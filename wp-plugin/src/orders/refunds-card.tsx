import { TextControl } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { AMOUNT, Form } from '../components/form';
import { Message } from '../components/message';
import { Section } from '../components/section';
import { SHOP } from '../shop';
import { useAction } from '../state/use-action';
import { useTask } from '../state/use-task';
import type { ConnectedProps } from '../types';

export function RefundsCard( { state }: ConnectedProps ) {
	const saved = state.settings.refunds_without_approval;
	const [ limit, setLimit ] = useState( saved );
	const { run, busy, error } = useTask( useAction( 'settings' ) );
	return (
		<Section
			title={ __( 'Refunds', 'lintel' ) }
			description={ __(
				'A refund is made without asking you while all of its order’s refunds come to no more than this. At 0, you decide each one.',
				'lintel'
			) }
		>
			<Form
				className="lintel-field"
				onSubmit={ () => run( { refunds_without_approval: limit } ) }
			>
				<TextControl
					{ ...AMOUNT }
					value={ limit }
					onChange={ setLimit }
					label={ sprintf(
						/* translators: %s: a currency's code, such as EUR. */
						__( 'Refund without asking, up to (%s)', 'lintel' ),
						SHOP.currency
					) }
				/>
				<BusyButton
					type="submit"
					busy={ busy }
					disabled={ limit === saved }
				>
					{ __( 'Save', 'lintel' ) }
				</BusyButton>
			</Form>
			<Message text={ error } />
		</Section>
	);
}
