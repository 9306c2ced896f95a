import { CustomSkillsCard } from '../custom-skills/custom-skills-card';
import { ExclusionCard } from '../skills/exclusion-card';
import { PauseCard } from '../skills/pause-card';
import { SkillsCard } from '../skills/skills-card';
import type { ConnectedProps } from '../types';

export function SkillsTab( { state }: ConnectedProps ) {
	return (
		<>
			<PauseCard state={ state } />
			<SkillsCard state={ state } />
			<CustomSkillsCard state={ state } />
			{ state.woocommerce && <ExclusionCard state={ state } /> }
		</>
	);
}
