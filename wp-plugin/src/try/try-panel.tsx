import { speak } from '@wordpress/a11y';
import { TabPanel, TextControl } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { CodeBlock } from '../components/code-block';
import { Message } from '../components/message';
import { CONTROL, Form } from '../components/form';
import { PRODUCTS } from '../picker/collections';
import type { Entry } from '../picker/entries';
import { EntryPicker } from '../picker/entry-picker';
import { useTask } from '../state/use-task';
import { type Outcome, type Triable, TRIALS } from './trials';

const VIEWS = [
	{ name: 'readable', title: __( 'Answer', 'lintel' ) },
	{ name: 'raw', title: __( 'As the agent sees it', 'lintel' ) },
];

function Answer( { request, reply, readable }: Outcome ) {
	return (
		<TabPanel className="lintel-views" tabs={ VIEWS }>
			{ ( { name } ) => (
				<div className="lintel-stack is-tight">
					{ name === 'raw' ? (
						<>
							<CodeBlock label={ __( 'Request', 'lintel' ) }>
								{ JSON.stringify( request ) }
							</CodeBlock>
							<CodeBlock label={ __( 'Reply', 'lintel' ) }>
								{ reply }
							</CodeBlock>
						</>
					) : (
						( readable ?? (
							<Message status="warning" text={ reply } />
						) )
					) }
				</div>
			) }
		</TabPanel>
	);
}

export function TryPanel( {
	skill,
	endpoint,
}: {
	skill: Triable;
	endpoint: string;
} ) {
	const trial = TRIALS[ skill ];
	const [ words, setWords ] = useState( '' );
	const [ product, setProduct ] = useState< Entry >();
	const [ outcome, setOutcome ] = useState< Outcome >();
	const { run, busy, error } = useTask( async () => {
		setOutcome(
			await trial.run( endpoint, skill, product?.value ?? words )
		);
		speak( __( 'Your shop has answered.', 'lintel' ) );
	} );

	return (
		<div className="lintel-stack">
			<Form className="lintel-field" onSubmit={ run }>
				{ trial.asks === 'words' && (
					<TextControl
						{ ...CONTROL }
						label={ __(
							'What is the shopper looking for?',
							'lintel'
						) }
						value={ words }
						onChange={ setWords }
						maxLength={ 256 }
					/>
				) }
				{ trial.asks === 'product' && (
					<EntryPicker
						collection={ PRODUCTS }
						label={ __( 'Product', 'lintel' ) }
						value={ product }
						onPick={ setProduct }
					/>
				) }
				<BusyButton
					variant="primary"
					type="submit"
					busy={ busy }
					disabled={ trial.asks === 'product' && ! product }
				>
					{ trial.asks === 'words'
						? __( 'Search', 'lintel' )
						: __( 'Ask your shop', 'lintel' ) }
				</BusyButton>
			</Form>
			<Message text={ error } />
			{ outcome && ! error && <Answer { ...outcome } /> }
		</div>
	);
}
