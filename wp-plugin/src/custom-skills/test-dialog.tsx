import { TextareaControl } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { CodeBlock } from '../components/code-block';
import { Dialog } from '../components/dialog';
import { Message } from '../components/message';
import { CODE, Form } from '../components/form';
import { useTask } from '../state/use-task';
import type { CustomSkill } from '../types';

interface Props {
	skill: CustomSkill;
	send: ( args: string ) => Promise< unknown >;
	onClose: () => void;
}

export function TestDialog( {
	skill: { name, test, read_only: readOnly },
	send,
	onClose,
}: Props ) {
	const [ args, setArgs ] = useState( '{}' );
	const { run, busy, error } = useTask( () => send( args ) );
	const result = busy || error ? undefined : test;
	return (
		<Dialog
			title={ sprintf(
				/* translators: %s: the name of a custom skill. */
				__( 'Test %s', 'lintel' ),
				name
			) }
			onClose={ onClose }
		>
			<Form className="lintel-stack" onSubmit={ run }>
				<TextareaControl
					__nextHasNoMarginBottom
					{ ...CODE }
					className="lintel-json"
					label={ __( 'Arguments, as JSON', 'lintel' ) }
					help={
						readOnly
							? undefined
							: __(
									'This really runs the skill, with whatever it changes.',
									'lintel'
								)
					}
					value={ args }
					onChange={ setArgs }
				/>
				<BusyButton
					variant="primary"
					type="submit"
					busy={ busy || test?.state === 'running' }
				>
					{ __( 'Send a test call', 'lintel' ) }
				</BusyButton>
			</Form>
			<Message
				text={
					result?.state === 'failed' ? result.problem.message : error
				}
			/>
			{ result?.state === 'ok' && (
				<>
					<Message
						status="success"
						text={
							result.truncated
								? __(
										'It answered. This is the start of what an agent would get.',
										'lintel'
									)
								: __(
										'It answered. An agent would get this.',
										'lintel'
									)
						}
					/>
					<CodeBlock label={ __( 'Reply', 'lintel' ) }>
						{ result.output }
					</CodeBlock>
				</>
			) }
		</Dialog>
	);
}
