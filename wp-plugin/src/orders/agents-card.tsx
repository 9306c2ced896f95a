import { useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { ConfirmButton } from '../components/confirm-button';
import { Empty } from '../components/loaded';
import { Section } from '../components/section';
import { useAction } from '../state/use-action';
import type { ConnectedProps, TrustedAgent } from '../types';
import { AgentDialog } from './agent-dialog';

export function AgentsCard( { state }: ConnectedProps ) {
	const agents = state.settings.trusted_agents;
	const saveSettings = useAction( 'settings' );
	const save = ( list: TrustedAgent[] ) =>
		saveSettings( { trusted_agents: list } );
	const [ adding, setAdding ] = useState( false );
	return (
		<Section
			title={ __( 'Trusted agents', 'lintel' ) }
			description={ __(
				'Only these can place orders or ask for refunds. Each request must be signed with the agent’s key.',
				'lintel'
			) }
			aside={
				<BusyButton onClick={ () => setAdding( true ) }>
					{ __( 'Add an agent', 'lintel' ) }
				</BusyButton>
			}
		>
			{ agents.length === 0 ? (
				<Empty>
					{ __(
						'You trust no agent yet. Any agent can still send a shopper to your checkout.',
						'lintel'
					) }
				</Empty>
			) : (
				<ul className="lintel-list">
					{ agents.map( ( agent ) => (
						<li key={ `${ agent.id }/${ agent.key_id }` }>
							<div>
								<strong dir="auto">{ agent.name }</strong>
								<p className="lintel-muted">
									{ sprintf(
										/* translators: 1: an agent's ID. 2: the ID of its key. */
										__(
											'%1$s, with the key %2$s',
											'lintel'
										),
										agent.id,
										agent.key_id
									) }
								</p>
							</div>
							<ConfirmButton
								variant="tertiary"
								action={ __( 'Remove', 'lintel' ) }
								question={ __(
									'Stop trusting this key?',
									'lintel'
								) }
								task={ () =>
									save(
										agents.filter(
											( other ) => other !== agent
										)
									)
								}
							>
								{ sprintf(
									/* translators: %s: the name of an agent. */
									__(
										'“%s” will no longer be able to order with it. Orders already placed stay as they are.',
										'lintel'
									),
									agent.name
								) }
							</ConfirmButton>
						</li>
					) ) }
				</ul>
			) }
			{ adding && (
				<AgentDialog
					save={ ( agent ) => save( [ ...agents, agent ] ) }
					onClose={ () => setAdding( false ) }
				/>
			) }
		</Section>
	);
}
