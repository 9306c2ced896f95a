import { CallsCard } from '../activity/calls-card';
import { LogCard } from '../activity/log-card';

export function ActivityTab() {
	return (
		<>
			<LogCard />
			<CallsCard />
		</>
	);
}
