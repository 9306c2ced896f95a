import { __, _n, sprintf } from '@wordpress/i18n';
import type { BadgeProps } from '../components/badge';
import { OWNER } from '../try/call-skill';
import type { AuditOutcome } from '../types';

export const OUTCOMES: Record< AuditOutcome, BadgeProps > = {
	ok: { tone: 'good', label: __( 'Answered', 'lintel' ) },
	refused: { tone: 'warning', label: __( 'Refused', 'lintel' ) },
	error: { tone: 'bad', label: __( 'Failed', 'lintel' ) },
	intent: { tone: 'neutral', label: __( 'Started', 'lintel' ) },
	pending: { tone: 'neutral', label: __( 'Pending', 'lintel' ) },
};

const REASONS = new Map(
	Object.entries( {
		not_found: __( 'Not found', 'lintel' ),
		invalid_arguments: __( 'Badly formed request', 'lintel' ),
		unknown_skill: __( 'No such skill, or it is off', 'lintel' ),
		unavailable: __( 'Temporarily unavailable', 'lintel' ),
		closed: __( 'Shop closed to agents', 'lintel' ),
		awaiting_approval: __( 'Awaits your approval', 'lintel' ),
		approved: __( 'You approved it', 'lintel' ),
		approval_declined: __( 'You declined it', 'lintel' ),
		approval_lapsed: __( 'Not decided in time', 'lintel' ),
		guardrail_rejected: __( 'Outside your guardrails', 'lintel' ),
		mandate_not_trusted: __( 'Not a trusted agent', 'lintel' ),
		authorization_required: __( 'Needs the shopper’s consent', 'lintel' ),
		order_placed: __( 'Order placed', 'lintel' ),
		order_paid: __( 'Order paid', 'lintel' ),
		order_cancelled: __( 'Order cancelled', 'lintel' ),
		refund_made: __( 'Refunded', 'lintel' ),
		refund_to_pay_by_hand: __( 'For you to pay back', 'lintel' ),
		refund_failed: __( 'Failed at the gateway', 'lintel' ),
		refund_unconfirmed: __( 'Check the gateway', 'lintel' ),
	} )
);

// The common codes in words. A record's own code is in its detail.
export function reasonOf( code = '' ): string {
	return REASONS.get( code ) ?? code.replaceAll( '_', ' ' );
}

export function agentName( caller: string ): string {
	return caller === OWNER
		? __( 'Try it (wp-admin)', 'lintel' )
		: caller || __( 'Unnamed', 'lintel' );
}

// A period, as an option to choose.
export function lastDays( days: number ) {
	return {
		value: String( days ),
		label: sprintf(
			/* translators: %d: a number of days. */
			_n( 'Last %d day', 'Last %d days', days, 'lintel' ),
			days
		),
	};
}
