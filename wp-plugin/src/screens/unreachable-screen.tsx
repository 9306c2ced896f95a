import { Spinner } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { ConnectionCard } from '../components/connection-card';
import { ErrorNotice } from '../components/error-notice';
import { Section } from '../components/section';
import type { StateOf } from '../types';

export function UnreachableScreen( {
	state,
}: {
	state: StateOf< 'unreachable' >;
} ) {
	return (
		<>
			<Section
				title={ __( 'Your site cannot reach its edge', 'lintel' ) }
				description={ __(
					'Your shop’s pages and checkout are not affected, but agents may get no answer. If this lasts, tell whoever runs the edge.',
					'lintel'
				) }
			>
				<ErrorNotice message={ state.problem.message } />
				<p className="lintel-row" role="status">
					<Spinner />
					{ __( 'Trying again while this page is open…', 'lintel' ) }
				</p>
			</Section>
			<ConnectionCard edgeUrl={ state.edge_url } />
		</>
	);
}
