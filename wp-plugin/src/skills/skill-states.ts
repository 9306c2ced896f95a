import { __ } from '@wordpress/i18n';
import type { CustomSkill, SkillStatus } from '../types';
import type { BadgeProps } from '../components/badge';

/** How each state of a skill is shown, with the reason where the skill is on but not live. */
export const SKILL_STATES: Record<
	( SkillStatus | CustomSkill )[ 'state' ],
	BadgeProps & { reason?: string }
> = {
	live: { tone: 'good', label: __( 'Live', 'lintel' ) },
	off: { tone: 'neutral', label: __( 'Off', 'lintel' ) },
	paused: {
		tone: 'warning',
		label: __( 'Paused', 'lintel' ),
		reason: __( 'Closed to agents while Lintel is paused.', 'lintel' ),
	},
	coming_soon: {
		tone: 'warning',
		label: __( 'Coming-soon mode', 'lintel' ),
		reason: __(
			'Closed to agents until you set your shop to Live under WooCommerce, Settings, Site visibility.',
			'lintel'
		),
	},
	needs_woocommerce: {
		tone: 'warning',
		label: __( 'Needs WooCommerce', 'lintel' ),
		reason: __( 'Goes live once WooCommerce is active.', 'lintel' ),
	},
	syncing: {
		tone: 'neutral',
		label: __( 'Syncing', 'lintel' ),
		reason: __( 'Goes live when the first sync ends.', 'lintel' ),
	},
	checking: {
		tone: 'neutral',
		label: __( 'Checking', 'lintel' ),
		reason: __( 'Goes live when its endpoint answers.', 'lintel' ),
	},
	unreachable: {
		tone: 'bad',
		label: __( 'Unreachable', 'lintel' ),
		reason: __(
			'Comes back by itself once its endpoint answers.',
			'lintel'
		),
	},
};
