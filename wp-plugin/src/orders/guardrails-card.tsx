import { speak } from '@wordpress/a11y';
import { useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { Message } from '../components/message';
import { Form } from '../components/form';
import { Section } from '../components/section';
import { SHOP } from '../shop';
import { fieldsOf } from '../state/fields';
import { createStore } from '../state/store';
import { useAction } from '../state/use-action';
import { useTask } from '../state/use-task';
import type { ConnectedProps, Guardrails, RuleName } from '../types';
import { DryRunDialog } from './dry-run-dialog';
import { AmountRule, CountRule, DestinationRule, ProductsRule } from './rules';

const unsaved = createStore< Guardrails | undefined >( undefined );

export function GuardrailsCard( { state }: ConnectedProps ) {
	const saved = state.settings.guardrails;
	const draft = unsaved.useValue();
	const [ trying, setTrying ] = useState( false );
	const guardrails = draft ?? saved;
	const saveSettings = useAction( 'settings' );
	const { run, busy, error } = useTask( async () => {
		await saveSettings( { guardrails } );
		// What was typed meanwhile is still to save.
		if ( unsaved.get() === guardrails ) {
			unsaved.set( undefined );
		}
		speak( __( 'Guardrails saved.', 'lintel' ) );
	} );
	const otherCurrency = saved.currency !== SHOP.currency;
	const field = fieldsOf( guardrails, unsaved.set );
	const bind = < Name extends RuleName >( name: Name ) => ( {
		name,
		...field( name ),
	} );

	return (
		<Section
			title={ __( 'Guardrails', 'lintel' ) }
			description={ __(
				'An order inside every limit is placed at once. Outside any, the strictest outcome wins.',
				'lintel'
			) }
			aside={
				<BusyButton onClick={ () => setTrying( true ) }>
					{ __( 'Try an order', 'lintel' ) }
				</BusyButton>
			}
		>
			{ otherCurrency && (
				<Message
					status="warning"
					text={ sprintf(
						/* translators: 1: the old currency's code. 2: the new one's. */
						__(
							'These amounts were set in %1$s, and your shop now sells in %2$s. Check them and save again.',
							'lintel'
						),
						saved.currency,
						SHOP.currency
					) }
				/>
			) }
			<Form className="lintel-stack" onSubmit={ run }>
				<div>
					<AmountRule
						{ ...bind( 'order_amount' ) }
						help={ __(
							'With tax and shipping. At 0, every order is over it.',
							'lintel'
						) }
					/>
					<AmountRule
						{ ...bind( 'daily_amount' ) }
						help={ __(
							'All agents together, over the last 24 hours.',
							'lintel'
						) }
					/>
					<CountRule
						{ ...bind( 'quantity' ) }
						help={ __( 'All units, added up.', 'lintel' ) }
					/>
					<CountRule
						{ ...bind( 'open_orders' ) }
						help={ __(
							'Those that await payment or your approval.',
							'lintel'
						) }
					/>
					<ProductsRule
						{ ...bind( 'products' ) }
						help={ __(
							'Which products and categories may be ordered.',
							'lintel'
						) }
					/>
					<DestinationRule
						{ ...bind( 'destination' ) }
						help={ __(
							'Which countries an order may go to.',
							'lintel'
						) }
					/>
				</div>
				<Message text={ error } />
				<div className="lintel-actions">
					<BusyButton
						variant="primary"
						type="submit"
						busy={ busy }
						disabled={ ! draft && ! otherCurrency }
					>
						{ __( 'Save guardrails', 'lintel' ) }
					</BusyButton>
					{ draft && (
						<>
							<BusyButton
								variant="tertiary"
								onClick={ () => unsaved.set( undefined ) }
							>
								{ __( 'Discard', 'lintel' ) }
							</BusyButton>
							<span className="lintel-muted">
								{ __( 'You have unsaved changes.', 'lintel' ) }
							</span>
						</>
					) }
				</div>
			</Form>
			{ trying && (
				<DryRunDialog
					guardrails={ guardrails }
					onClose={ () => setTrying( false ) }
				/>
			) }
		</Section>
	);
}
