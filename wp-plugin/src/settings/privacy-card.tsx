import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { ConfirmButton } from '../components/confirm-button';
import { Message } from '../components/message';
import { Section } from '../components/section';
import { Disclosure } from '../setup/disclosure';
import { post } from '../state/api';

export function PrivacyCard() {
	const [ erased, setErased ] = useState( false );
	return (
		<Section
			title={ __( 'Privacy', 'lintel' ) }
			description={ __(
				'Shoppers sometimes put personal things in a search. Search words expire by themselves, and you can erase them sooner.',
				'lintel'
			) }
		>
			<Disclosure />
			{ erased && (
				<Message
					status="success"
					text={ __( 'The search words are erased.', 'lintel' ) }
				/>
			) }
			<ConfirmButton
				action={ __( 'Erase search words', 'lintel' ) }
				question={ __( 'Erase all search words?', 'lintel' ) }
				task={ () =>
					post( 'audit/erase-searches' ).then( () =>
						setErased( true )
					)
				}
			>
				{ __(
					'They go from Overview and Activity for good. The record of each call stays.',
					'lintel'
				) }
			</ConfirmButton>
		</Section>
	);
}
