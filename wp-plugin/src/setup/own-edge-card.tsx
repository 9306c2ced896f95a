import { Card, CardBody, TextControl } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { prependHTTPS } from '@wordpress/url';
import { BusyButton } from '../components/buttons';
import { Message } from '../components/message';
import { CODE, CONTROL, Form } from '../components/form';
import { useTask } from '../state/use-task';

function setupPageOf( address: string ): string {
	const url = prependHTTPS( address.trim() );
	if ( ! /^https?:/i.test( url ) || ! URL.canParse( url ) ) {
		throw new Error(
			__(
				'Enter your edge’s web address, such as https://edge.example.com.',
				'lintel'
			)
		);
	}
	return new URL( '/setup', url ).href;
}

export function OwnEdgeCard() {
	const [ address, setAddress ] = useState( '' );
	const { run, error } = useTask( async () =>
		window.open( setupPageOf( address ), '_blank', 'noreferrer' )
	);
	return (
		<Card>
			<CardBody className="lintel-section">
				<details>
					<summary>
						{ __(
							'No invite link? Run an edge of your own',
							'lintel'
						) }
					</summary>
					<div className="lintel-stack">
						<ol className="lintel-steps">
							<li>
								{ __(
									'Deploy Lintel’s source code to Deno Deploy, or to a server of yours. The file docs/operators.md in the source walks you through it.',
									'lintel'
								) }
							</li>
							<li>
								{ __(
									'You choose an operator’s secret on the way. Keep it in your password manager.',
									'lintel'
								) }
							</li>
							<li>
								{ __(
									'Open your edge’s set-up page and enter that secret. It gives you an invite link to paste above.',
									'lintel'
								) }
							</li>
						</ol>
						<Form className="lintel-field" onSubmit={ run }>
							<TextControl
								{ ...CONTROL }
								{ ...CODE }
								label={ __( 'Your edge’s address', 'lintel' ) }
								value={ address }
								onChange={ setAddress }
								placeholder="https://"
								inputMode="url"
								required
							/>
							<BusyButton type="submit">
								{ __( 'Open its set-up page', 'lintel' ) }
							</BusyButton>
						</Form>
						<Message text={ error } />
					</div>
				</details>
			</CardBody>
		</Card>
	);
}
