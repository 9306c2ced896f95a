import { ToggleControl } from '@wordpress/components';
import type { ReactNode } from 'react';
import { Badge } from '../components/badge';
import { Message } from '../components/message';
import { useSetting } from '../state/use-setting';
import type { ConnectedProps, Problem } from '../types';
import { SKILL_STATES } from './skill-states';

interface Props extends ConnectedProps {
	skill: {
		id: string;
		title: string;
		description: ReactNode;
		state: keyof typeof SKILL_STATES;
		problem?: Problem;
	};
	/** Why one of its buttons failed. */
	error?: string;
	/** Its buttons. */
	children?: ReactNode;
}

export function SkillRow( { state, skill, error, children }: Props ) {
	const {
		value: switches,
		save,
		error: unsaved,
	} = useSetting( state, 'skills' );
	const { reason, ...badge } = SKILL_STATES[ skill.state ];
	const help = (
		<>
			{ skill.description }
			{ reason && (
				<span className="lintel-skill__reason">
					{ skill.problem?.message } { reason }
				</span>
			) }
		</>
	);
	return (
		<li className="lintel-skill">
			<div className="lintel-stack is-tight">
				<ToggleControl
					__nextHasNoMarginBottom
					label={ skill.title }
					help={ help }
					checked={
						Object.hasOwn( switches, skill.id )
							? switches[ skill.id ]
							: skill.state !== 'off'
					}
					onChange={ ( on ) => save( { [ skill.id ]: on } ) }
				/>
				<Message text={ unsaved ?? error } />
			</div>
			<div className="lintel-actions">
				<Badge { ...badge } />
				<span className="lintel-skill__action">{ children }</span>
			</div>
		</li>
	);
}
