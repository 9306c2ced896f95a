import { SelectControl, TextControl } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { Badge, type BadgeProps } from '../components/badge';
import { BusyButton } from '../components/buttons';
import { Dialog } from '../components/dialog';
import { Message } from '../components/message';
import { Facts, type Row } from '../components/facts';
import { AMOUNT, CONTROL, COUNT, Form } from '../components/form';
import { formatCount, formatMoney } from '../format';
import { PRODUCTS } from '../picker/collections';
import type { Entry } from '../picker/entries';
import { EntryPicker } from '../picker/entry-picker';
import { COUNTRIES, SHOP } from '../shop';
import { post } from '../state/api';
import { useTask } from '../state/use-task';
import type { DryRun, DryRunRequest, Guardrails, RuleOutcome } from '../types';
import { RULE_NAMES } from './names';

const BADGES: Record< RuleOutcome, BadgeProps > = {
	allow: { tone: 'good', label: __( 'Allows', 'lintel' ) },
	ask: { tone: 'warning', label: __( 'Asks you', 'lintel' ) },
	reject: { tone: 'bad', label: __( 'Rejects', 'lintel' ) },
};

const VERDICTS = {
	allow: {
		status: 'success',
		text: __( 'This order would be placed at once.', 'lintel' ),
	},
	ask: {
		status: 'warning',
		text: __( 'This order would wait for your approval.', 'lintel' ),
	},
	reject: {
		status: 'error',
		text: __( 'This order would be rejected.', 'lintel' ),
	},
} as const;

function Verdict( { outcome, rules, spent, open_orders: open }: DryRun ) {
	return (
		<>
			<Message { ...VERDICTS[ outcome ] } />
			<Facts
				rows={ [
					...rules.map( ( rule ): Row => [
						RULE_NAMES[ rule.rule ],
						<Badge
							key={ rule.rule }
							{ ...BADGES[ rule.outcome ] }
						/>,
					] ),
					[
						__( 'Ordered in 24 hours', 'lintel' ),
						formatMoney( spent, SHOP.currency ),
					],
					[ __( 'Open orders now', 'lintel' ), formatCount( open ) ],
				] }
			/>
		</>
	);
}

export function DryRunDialog( {
	guardrails,
	onClose,
}: {
	guardrails: Guardrails;
	onClose: () => void;
} ) {
	const [ product, setProduct ] = useState< Entry >();
	const [ quantity, setQuantity ] = useState( '1' );
	const [ total, setTotal ] = useState( '' );
	const [ country, setCountry ] = useState(
		SHOP.country in SHOP.countries
			? SHOP.country
			: ( COUNTRIES[ 0 ]?.value ?? '' )
	);
	const [ result, setResult ] = useState< DryRun >();
	const { run, busy, error } = useTask( async () => {
		const items = product
			? [ { id: product.value, quantity: Number( quantity ) } ]
			: [];
		const request: DryRunRequest = { guardrails, total, country, items };
		setResult( undefined );
		setResult( await post< DryRun >( 'guardrails/dry-run', request ) );
	} );
	const totalLabel = sprintf(
		/* translators: %s: a currency's code, such as EUR. */
		__( 'Order total (%s)', 'lintel' ),
		SHOP.currency
	);

	return (
		<Dialog title={ __( 'Try an order', 'lintel' ) } onClose={ onClose }>
			<p>
				{ __(
					'See what the limits on the screen would do, saved or not. Nothing is ordered.',
					'lintel'
				) }
			</p>
			<Form className="lintel-stack" onSubmit={ run }>
				<EntryPicker
					collection={ PRODUCTS }
					label={ __( 'Product', 'lintel' ) }
					value={ product }
					onPick={ setProduct }
				/>
				<div className="lintel-columns is-small">
					<TextControl
						{ ...COUNT }
						min={ 1 }
						label={ __( 'Quantity', 'lintel' ) }
						value={ quantity }
						onChange={ setQuantity }
					/>
					<TextControl
						{ ...AMOUNT }
						label={ totalLabel }
						value={ total }
						onChange={ setTotal }
					/>
				</div>
				<SelectControl
					{ ...CONTROL }
					label={ __( 'Destination', 'lintel' ) }
					options={ COUNTRIES }
					value={ country }
					onChange={ setCountry }
				/>
				<BusyButton
					variant="primary"
					type="submit"
					busy={ busy }
					disabled={ ! product }
				>
					{ __( 'Try it', 'lintel' ) }
				</BusyButton>
			</Form>
			<Message text={ error } />
			{ result && <Verdict { ...result } /> }
		</Dialog>
	);
}
