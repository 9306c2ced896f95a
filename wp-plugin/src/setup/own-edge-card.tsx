import {
	Card,
	CardBody,
	ExternalLink,
	TextControl,
} from '@wordpress/components';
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
									'On Deno Deploy, create an app from a copy of Lintel’s source repository. Under Databases, give it a Deno KV database.',
									'lintel'
								) }{ ' ' }
								<ExternalLink href="https://console.deno.com/new">
									{ __( 'Open Deno Deploy', 'lintel' ) }
								</ExternalLink>
							</li>
							<li>
								{ __(
									'Give it three environment variables: LINTEL_URL is the app’s address, and LINTEL_OPERATOR_SECRET and LINTEL_ENCRYPTION_KEY are two passwords of 32 characters or more. Keep both in your password manager.',
									'lintel'
								) }
							</li>
							<li>
								{ __(
									'Open your edge’s set-up page and enter the operator’s secret. It gives you an invite link to paste above.',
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
