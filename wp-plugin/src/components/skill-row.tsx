import { ToggleControl } from '@wordpress/components';
import type { SkillStatus } from '../types';
import { Badge } from './badge';
import { SKILL_STATES } from './skill-states';

interface Props {
	skill: SkillStatus;
	checked: boolean;
	onChange: ( checked: boolean ) => void;
}

export function SkillRow( { skill, checked, onChange }: Props ) {
	const { reason, ...badge } = SKILL_STATES[ skill.state ];
	const help = (
		<>
			{ skill.description }
			{ reason && (
				<span className="lintel-skill__reason">{ reason }</span>
			) }
		</>
	);
	return (
		<li className="lintel-skill">
			<ToggleControl
				__nextHasNoMarginBottom
				label={ skill.title }
				help={ help }
				checked={ checked }
				onChange={ onChange }
			/>
			<Badge { ...badge } />
		</li>
	);
}
