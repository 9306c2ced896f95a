import { CatalogCard } from '../components/catalog-card';
import { ClosedNotice } from '../components/closed-notice';
import { EndpointCard } from '../components/endpoint-card';
import type { ConnectedProps } from '../types';

export function OverviewTab( { state }: ConnectedProps ) {
	return (
		<>
			<ClosedNotice status={ state.status } />
			<EndpointCard url={ state.status.endpoints.advertised } />
			{ state.woocommerce && <CatalogCard state={ state } /> }
		</>
	);
}
