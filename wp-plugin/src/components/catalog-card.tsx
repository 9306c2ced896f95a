import { __, _n, sprintf } from '@wordpress/i18n';
import { formatCount } from '../format';
import { isSyncing } from '../state/progress';
import type { ConnectedProps } from '../types';
import { ActionButton } from './action-button';
import { Section } from './section';
import { SyncProgress } from './sync-progress';

function describe( products: number | undefined ): string {
	if ( products === undefined ) {
		return __( 'Syncing your catalog', 'lintel' );
	}
	if ( products === 0 ) {
		return __(
			'No products yet. Publish one and it appears here.',
			'lintel'
		);
	}
	return sprintf(
		/* translators: %s: a number of products. */
		_n(
			'%s product is synced',
			'%s products are synced',
			products,
			'lintel'
		),
		formatCount( products )
	);
}

export function CatalogCard( { state }: ConnectedProps ) {
	const { products, scan } = state.status.catalog;
	const syncing = isSyncing( state );
	return (
		<Section
			title={ __( 'Catalog', 'lintel' ) }
			description={ __(
				'Agents search a copy of your catalog, which follows your changes by itself. Stock checks go to your shop.',
				'lintel'
			) }
		>
			<p className="lintel-figure" role="status">
				{ describe( products ) }
			</p>
			{ syncing && <SyncProgress scan={ scan } /> }
			{ products !== undefined && (
				<ActionButton action="resync" disabled={ syncing }>
					{ __( 'Sync again', 'lintel' ) }
				</ActionButton>
			) }
		</Section>
	);
}
