import { __ } from '@wordpress/i18n';
import { overallState } from '../state/overall-state';
import { isTroubled } from '../state/progress';
import type { AdminState } from '../types';
import { Badge, type BadgeProps } from './badge';
import { SKILL_STATES } from '../skills/skill-states';

function summarize( state: AdminState ): BadgeProps {
	if ( isTroubled( state ) ) {
		return { tone: 'bad', label: __( 'Needs attention', 'lintel' ) };
	}
	if ( state.connection !== 'connected' ) {
		return { tone: 'neutral', label: __( 'Not connected', 'lintel' ) };
	}
	if ( ! state.status.verified ) {
		return { tone: 'neutral', label: __( 'Verifying', 'lintel' ) };
	}
	return SKILL_STATES[ overallState( state.status ) ];
}

export function StatusBadge( { state }: { state: AdminState } ) {
	return (
		<span role="status">
			<Badge { ...summarize( state ) } />
		</span>
	);
}
