import { __ } from '@wordpress/i18n';
import { Badge } from '../components/badge';
import { ClosedNotice } from '../components/closed-notice';
import { Section } from '../components/section';
import { CatalogStatus } from '../setup/catalog-status';
import { AssistantsCard } from '../setup/assistants-card';
import { isSyncing } from '../state/progress';
import { TryPanel } from '../try/try-panel';
import type { ConnectedProps } from '../types';

export function SetupTab( { state }: ConnectedProps ) {
	const { endpoints, skills } = state.status;
	const searchable = skills.some(
		( skill ) => skill.id === 'browse_catalog' && skill.state === 'live'
	);
	return (
		<>
			<ClosedNotice status={ state.status } />
			<div className="lintel-stack lintel-numbered">
				<Section
					title={ __( 'Sync your catalog', 'lintel' ) }
					description={ __(
						'Your shop is connected and verified. From here on, the edge follows your changes by itself.',
						'lintel'
					) }
					aside={
						state.woocommerce &&
						! isSyncing( state ) && (
							<Badge
								tone="good"
								label={ __( 'Done', 'lintel' ) }
							/>
						)
					}
				>
					{ state.woocommerce && <CatalogStatus state={ state } /> }
				</Section>
				<Section
					title={ __( 'Search it as an agent would', 'lintel' ) }
					description={ __(
						'This is a real call, so it appears under Activity.',
						'lintel'
					) }
				>
					{ searchable ? (
						<TryPanel
							skill="browse_catalog"
							endpoint={ endpoints.advertised }
						/>
					) : (
						<p className="lintel-muted">
							{ __(
								'You can search once the catalog is synced and searching is live.',
								'lintel'
							) }
						</p>
					) }
				</Section>
				<AssistantsCard url={ endpoints.advertised } />
			</div>
		</>
	);
}
