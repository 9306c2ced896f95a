import { TextControl } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { TaskDialog } from '../components/dialog';
import { CODE, CONTROL } from '../components/form';
import type { TrustedAgent } from '../types';

const BLANK: TrustedAgent = { name: '', id: '', key_id: '', public_key: '' };

// `lintel mandate-key` prints all four fields as one line of JSON, which is what owners are sent.
function fromLine( text: string ): TrustedAgent | undefined {
	try {
		const {
			name,
			id,
			key_id: keyId,
			public_key: publicKey,
		} = JSON.parse( text );
		const agent = { name, id, key_id: keyId, public_key: publicKey };
		return Object.values( agent ).every(
			( value ) => typeof value === 'string'
		)
			? agent
			: undefined;
	} catch {
		return undefined;
	}
}

interface Props {
	save: ( agent: TrustedAgent ) => Promise< unknown >;
	onClose: () => void;
}

export function AgentDialog( { save, onClose }: Props ) {
	const [ agent, setAgent ] = useState( BLANK );
	const field = ( name: keyof TrustedAgent ) => ( {
		...CONTROL,
		required: true,
		value: agent[ name ],
		onChange: ( text: string ) =>
			setAgent(
				fromLine( text ) ?? {
					...agent,
					[ name ]: name === 'name' ? text : text.trim(),
				}
			),
	} );
	return (
		<TaskDialog
			title={ __( 'Trust an agent', 'lintel' ) }
			action={ __( 'Trust this agent', 'lintel' ) }
			task={ () => save( agent ) }
			onClose={ onClose }
		>
			<p>
				{ __(
					'Whoever runs the agent gives you these. If you were sent one line in curly brackets, paste it into any field.',
					'lintel'
				) }
			</p>
			<TextControl
				{ ...field( 'name' ) }
				label={ __( 'Name', 'lintel' ) }
			/>
			<TextControl
				{ ...field( 'id' ) }
				{ ...CODE }
				label={ __( 'Agent ID', 'lintel' ) }
				pattern="[a-z0-9][a-z0-9._\-]{0,31}"
				help={ __(
					'Up to 32 lowercase letters, digits, dots, dashes and underscores.',
					'lintel'
				) }
			/>
			<TextControl
				{ ...field( 'key_id' ) }
				{ ...CODE }
				label={ __( 'Key ID', 'lintel' ) }
			/>
			<TextControl
				{ ...field( 'public_key' ) }
				{ ...CODE }
				label={ __( 'Public key', 'lintel' ) }
			/>
		</TaskDialog>
	);
}
