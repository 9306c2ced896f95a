import { PauseCard } from '../components/pause-card';
import { SkillsCard } from '../components/skills-card';
import type { ConnectedProps } from '../types';

export function SkillsTab( { state }: ConnectedProps ) {
	return (
		<>
			<PauseCard state={ state } />
			<SkillsCard state={ state } />
		</>
	);
}
