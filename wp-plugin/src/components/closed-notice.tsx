import { __ } from '@wordpress/i18n';
import { SKILL_STATES } from '../skills/skill-states';
import { overallState } from '../state/overall-state';
import type { SiteStatus } from '../types';
import { Message } from './message';

const REASONS: Record< string, string | undefined > = {
	off: __( 'Every built-in skill is switched off.', 'lintel' ),
	paused: SKILL_STATES.paused.reason,
	coming_soon: SKILL_STATES.coming_soon.reason,
};

// Says why agents can do nothing, where the cause is a choice of the owner's.
export function ClosedNotice( { status }: { status: SiteStatus } ) {
	return (
		<Message status="warning" text={ REASONS[ overallState( status ) ] } />
	);
}
