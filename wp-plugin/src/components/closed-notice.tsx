import { Notice } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { overallState } from '../state/overall-state';
import type { SiteStatus } from '../types';
import { SKILL_STATES } from './skill-states';

// Says why agents can do nothing, where the cause is a choice of the owner's.
export function ClosedNotice( { status }: { status: SiteStatus } ) {
	const reasons: Record< string, string | undefined > = {
		off: __( 'Closed to agents while every skill is off.', 'lintel' ),
		paused: SKILL_STATES.paused.reason,
		coming_soon: SKILL_STATES.coming_soon.reason,
	};
	const reason = reasons[ overallState( status ) ];
	return reason ? (
		<Notice status="warning" isDismissible={ false }>
			{ reason }
		</Notice>
	) : null;
}
