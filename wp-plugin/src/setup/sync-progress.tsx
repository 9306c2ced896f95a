import { ProgressBar } from '@wordpress/components';
import { __, _n, sprintf } from '@wordpress/i18n';
import { formatCount } from '../format';
import type { SiteStatus } from '../types';

export function SyncProgress( {
	scan,
}: Pick< SiteStatus[ 'catalog' ], 'scan' > ) {
	const counted = scan?.total ? scan : undefined;
	return (
		<div>
			<ProgressBar
				className="lintel-progress"
				aria-label={ __( 'Catalog sync', 'lintel' ) }
				value={
					counted &&
					Math.min( 100, ( 100 * counted.done ) / counted.total )
				}
			/>
			<p className="lintel-muted">
				{ counted
					? sprintf(
							/* translators: 1: products read so far. 2: all products. */
							_n(
								'Read %1$s of %2$s product. It goes fastest while this page is open.',
								'Read %1$s of %2$s products. It goes fastest while this page is open.',
								counted.total,
								'lintel'
							),
							formatCount( counted.done ),
							formatCount( counted.total )
						)
					: __( 'Starting to read your products…', 'lintel' ) }
			</p>
		</div>
	);
}
