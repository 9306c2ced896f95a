import { DiscoveryCard } from '../health/discovery-card';
import { HealthCard } from '../health/health-card';

export function HealthTab() {
	return (
		<>
			<HealthCard />
			<DiscoveryCard />
		</>
	);
}
