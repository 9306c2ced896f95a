import { Button, TextControl } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import type { FormEvent } from 'react';
import { Disclosure } from '../components/disclosure';
import { ErrorNotice } from '../components/error-notice';
import { Section } from '../components/section';
import { WooCommerceNotice } from '../components/woocommerce-notice';
import { useAction } from '../state/use-action';
import type { StateOf } from '../types';

export function ConnectScreen( { state }: { state: StateOf< 'none' > } ) {
	const [ invite, setInvite ] = useState( '' );
	const { run, busy, error } = useAction( 'connect' );

	function submit( event: FormEvent ): void {
		event.preventDefault();
		run( { invite: invite.trim() } );
	}

	return (
		<>
			{ ! state.woocommerce && <WooCommerceNotice /> }
			<Section
				title={ __( 'Connect your shop', 'lintel' ) }
				description={ __(
					'Agents are answered by a Lintel edge: a server that keeps a searchable copy of your catalog. Whoever runs the edge gives you an invite link.',
					'lintel'
				) }
			>
				<Disclosure />
				<form className="lintel-field" onSubmit={ submit }>
					<TextControl
						__next40pxDefaultSize
						__nextHasNoMarginBottom
						label={ __( 'Invite link', 'lintel' ) }
						value={ invite }
						onChange={ setInvite }
						placeholder="https://"
						inputMode="url"
						autoComplete="off"
						spellCheck={ false }
						dir="ltr"
						aria-invalid={ !! error }
						required
					/>
					<Button
						__next40pxDefaultSize
						accessibleWhenDisabled
						variant="primary"
						type="submit"
						isBusy={ busy }
						disabled={ busy }
					>
						{ __( 'Connect', 'lintel' ) }
					</Button>
				</form>
				<ErrorNotice message={ error } />
				<p className="lintel-muted">
					{ __(
						'Nothing leaves this site until you click Connect, and then only for the edge named in the link.',
						'lintel'
					) }
				</p>
			</Section>
		</>
	);
}
