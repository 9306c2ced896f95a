import { __, _n, sprintf } from '@wordpress/i18n';
import { formatCount } from '../format';
import { isSyncing } from '../state/progress';
import type { ConnectedProps } from '../types';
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

export function CatalogStatus( { state }: ConnectedProps ) {
	const { products, scan } = state.status.catalog;
	return (
		<>
			<p className="lintel-figure" role="status">
				{ describe( products ) }
			</p>
			{ isSyncing( state ) && <SyncProgress scan={ scan } /> }
		</>
	);
}
