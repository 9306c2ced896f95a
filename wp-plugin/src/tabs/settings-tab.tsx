import { AdvertisedAddressCard } from '../components/advertised-address-card';
import { ConnectionCard } from '../components/connection-card';
import type { ConnectedProps } from '../types';

export function SettingsTab( { state }: ConnectedProps ) {
	return (
		<>
			<AdvertisedAddressCard state={ state } />
			<ConnectionCard edgeUrl={ state.edge_url } />
		</>
	);
}
