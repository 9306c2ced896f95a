import { __ } from '@wordpress/i18n';
import { TaskButton } from '../components/buttons';
import { Section } from '../components/section';
import { CatalogStatus } from '../setup/catalog-status';
import { isSyncing } from '../state/progress';
import { useAction } from '../state/use-action';
import type { ConnectedProps } from '../types';

export function CatalogCard( { state }: ConnectedProps ) {
	return (
		<Section
			title={ __( 'Catalog', 'lintel' ) }
			description={ __(
				'Agents search a copy of your catalog, which follows your changes by itself. Stock checks go to your shop.',
				'lintel'
			) }
		>
			<CatalogStatus state={ state } />
			<TaskButton
				task={ useAction( 'resync' ) }
				disabled={ isSyncing( state ) }
			>
				{ __( 'Sync again', 'lintel' ) }
			</TaskButton>
		</Section>
	);
}
