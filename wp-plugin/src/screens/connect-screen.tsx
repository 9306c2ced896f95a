import { TextControl } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { Message } from '../components/message';
import { CODE, CONTROL, Form } from '../components/form';
import { Section } from '../components/section';
import { WooCommerceNotice } from '../components/woocommerce-notice';
import { Disclosure } from '../setup/disclosure';
import { OwnEdgeCard } from '../setup/own-edge-card';
import { useAction } from '../state/use-action';
import { useTask } from '../state/use-task';
import type { StateOf } from '../types';

export function ConnectScreen( { state }: { state: StateOf< 'none' > } ) {
	const [ invite, setInvite ] = useState( '' );
	const connect = useAction( 'connect' );
	const { run, busy, error } = useTask( () => {
		window.location.hash = 'setup';
		return connect( { invite: invite.trim() } );
	} );

	return (
		<div className="lintel-stack lintel-narrow">
			{ ! state.woocommerce && <WooCommerceNotice /> }
			<div className="lintel-welcome">
				<h2>{ __( 'Open your shop to AI agents', 'lintel' ) }</h2>
				<p className="lintel-muted">
					{ __(
						'Let assistants such as Claude and ChatGPT search your products, check stock and send shoppers to your checkout.',
						'lintel'
					) }
				</p>
			</div>
			<Section
				title={ __( 'Connect your shop', 'lintel' ) }
				description={ __(
					'Agents are answered by a Lintel edge: a server that keeps a searchable copy of your catalog. Whoever runs the edge gives you an invite link.',
					'lintel'
				) }
			>
				<Disclosure />
				<Form className="lintel-field" onSubmit={ run }>
					<TextControl
						{ ...CONTROL }
						{ ...CODE }
						label={ __( 'Invite link', 'lintel' ) }
						value={ invite }
						onChange={ setInvite }
						placeholder="https://"
						inputMode="url"
						aria-invalid={ !! error }
						required
					/>
					<BusyButton variant="primary" type="submit" busy={ busy }>
						{ __( 'Connect', 'lintel' ) }
					</BusyButton>
				</Form>
				<Message text={ error } />
				<p className="lintel-muted">
					{ __(
						'Nothing leaves this site until you click Connect, and then only for the edge named in the link.',
						'lintel'
					) }
				</p>
			</Section>
			<OwnEdgeCard />
		</div>
	);
}
