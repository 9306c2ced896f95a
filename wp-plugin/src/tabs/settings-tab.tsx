import { AdvertisedAddressCard } from '../settings/advertised-address-card';
import { CatalogCard } from '../settings/catalog-card';
import { ConnectionCard } from '../settings/connection-card';
import { PrivacyCard } from '../settings/privacy-card';
import type { ConnectedProps } from '../types';

export function SettingsTab( { state }: ConnectedProps ) {
	return (
		<>
			<div className="lintel-columns">
				<AdvertisedAddressCard state={ state } />
				{ state.woocommerce && <CatalogCard state={ state } /> }
			</div>
			<PrivacyCard />
			<ConnectionCard edgeUrl={ state.edge_url } />
		</>
	);
}
