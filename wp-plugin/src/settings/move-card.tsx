import { useContext, useCallback } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { ConfirmButton } from '../components/confirm-button';
import { Message } from '../components/message';
import { Loaded, Waiting } from '../components/loaded';
import { Section } from '../components/section';
import { fetchState, get, post } from '../state/api';
import { SetStateContext } from '../state/context';
import { useRemote } from '../state/use-remote';
import type { MoveState } from '../types';

export function MoveCard( { from }: { from: string } ) {
	const setState = useContext( SetStateContext );
	const follow = useCallback(
		async ( asked = get< MoveState >( 'move' ) ) => {
			const move = await asked;
			if ( move.state === 'moved' ) {
				setState( await fetchState() );
			}
			return move;
		},
		[ setState ]
	);
	const remote = useRemote( follow, ( { state } ) => state === 'running' );

	return (
		<Section
			title={ __( 'Has your shop moved here?', 'lintel' ) }
			description={ __(
				'Bring the connection along, with your settings and your activity log. The old address must no longer answer as your shop: redirect it or take it down first.',
				'lintel'
			) }
		>
			<Loaded from={ remote }>
				{ ( move ) =>
					move.state === 'running' ? (
						<Waiting>
							{ __(
								'The edge is checking both addresses…',
								'lintel'
							) }
						</Waiting>
					) : (
						<>
							{ move.state === 'failed' && (
								<Message text={ move.problem.message } />
							) }
							<ConfirmButton
								action={ __(
									'Move the connection here',
									'lintel'
								) }
								question={ __(
									'Is this your live shop now?',
									'lintel'
								) }
								task={ () =>
									follow( post( 'move' ) ).then(
										remote.setData
									)
								}
							>
								{ sprintf(
									/* translators: 1: the old web address, 2: this site's host. */
									__(
										'Agents will be sent to %2$s, and %1$s will be disconnected. Never do this on a staging site.',
										'lintel'
									),
									from,
									window.location.host
								) }
							</ConfirmButton>
						</>
					)
				}
			</Loaded>
		</Section>
	);
}
