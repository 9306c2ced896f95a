import { useEffect, useRef } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { Message } from '../components/message';
import type { Decision, Repayment } from '../types';

// Of a refund, anything but the gateway's yes leaves the owner something to do.
const OUTCOMES = {
	ordered: { status: 'success', text: __( 'Approved.', 'lintel' ) },
	gateway: { status: 'success', text: __( 'Refunded.', 'lintel' ) },
	manual: {
		status: 'warning',
		text: __(
			'The refund is recorded, but no money has moved. Pay it back yourself.',
			'lintel'
		),
	},
	unconfirmed: {
		status: 'warning',
		text: __(
			'The refund is recorded. Check with your payment provider that the money went back.',
			'lintel'
		),
	},
} as const satisfies Record< Repayment | 'ordered', object >;

export interface Outcome {
	decided?: Decision;
	error?: string;
}

// It stands above the queue, which may be a screen or more from the button, so it takes the focus.
export function ApprovalOutcome( { decided, error }: Outcome ) {
	const box = useRef< HTMLDivElement >( null );
	useEffect( () => {
		box.current?.focus( { preventScroll: true } );
		box.current?.scrollIntoView( { block: 'nearest' } );
	}, [ decided, error ] );

	return error || decided?.order ? (
		<div
			className="lintel-stack lintel-outcome"
			ref={ box }
			tabIndex={ -1 }
		>
			<Message text={ error } />
			{ decided?.order && (
				<Message
					{ ...OUTCOMES[ decided.repayment ?? 'ordered' ] }
					action={ {
						url: decided.order.edit_url,
						label: sprintf(
							/* translators: %s: an order's number. */
							__( 'See order #%s', 'lintel' ),
							decided.order.number
						),
					} }
				/>
			) }
		</div>
	) : null;
}
