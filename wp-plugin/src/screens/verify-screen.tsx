import { __ } from '@wordpress/i18n';
import { TaskButton } from '../components/buttons';
import { Message } from '../components/message';
import { Waiting } from '../components/loaded';
import { Section } from '../components/section';
import { HealthCard } from '../health/health-card';
import { useAction } from '../state/use-action';
import type { ConnectedProps } from '../types';

export function VerifyScreen( { state }: ConnectedProps ) {
	const { problem } = state.status;
	const disconnect = useAction( 'disconnect' );
	return (
		<div className="lintel-stack lintel-narrow">
			<Section
				title={ __( 'Verifying your site', 'lintel' ) }
				description={ __(
					'The edge is visiting your site to check that it is yours. Agents are not served until it has.',
					'lintel'
				) }
			>
				<Message text={ problem?.message } />
				<Waiting>
					{ problem
						? __(
								'Trying again while this page is open…',
								'lintel'
							)
						: __( 'This usually takes a few seconds…', 'lintel' ) }
				</Waiting>
				{ problem && (
					<>
						<TaskButton task={ disconnect }>
							{ __( 'Start over', 'lintel' ) }
						</TaskButton>
						<p className="lintel-muted">
							{ __(
								'Starting over needs a new invite link.',
								'lintel'
							) }
						</p>
					</>
				) }
			</Section>
			{ problem && <HealthCard /> }
		</div>
	);
}
