import { __ } from '@wordpress/i18n';
import { Message } from '../components/message';
import { Waiting } from '../components/loaded';
import { Section } from '../components/section';
import { HealthCard } from '../health/health-card';
import { ApprovalsCard } from '../orders/approvals-card';
import { ConnectionCard } from '../settings/connection-card';
import { PauseCard } from '../skills/pause-card';
import type { StateOf } from '../types';

export function UnreachableScreen( {
	state,
}: {
	state: StateOf< 'unreachable' >;
} ) {
	return (
		<div className="lintel-stack lintel-narrow">
			<Section
				title={ __( 'Your site cannot reach its edge', 'lintel' ) }
				description={ __(
					'Your shop’s pages and checkout are not affected, but agents may get no answer. If this lasts, tell whoever runs the edge.',
					'lintel'
				) }
			>
				<Message text={ state.problem.message } />
				<Waiting>
					{ __( 'Trying again while this page is open…', 'lintel' ) }
				</Waiting>
			</Section>
			<HealthCard />
			<PauseCard state={ state } />
			{ state.woocommerce && <ApprovalsCard /> }
			<ConnectionCard edgeUrl={ state.edge_url } />
		</div>
	);
}
