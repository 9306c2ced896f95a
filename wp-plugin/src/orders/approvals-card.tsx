import { useEffect, useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { Message } from '../components/message';
import { Empty, Loaded } from '../components/loaded';
import { Section } from '../components/section';
import { post } from '../state/api';
import { useRoute } from '../state/use-remote';
import { useTask } from '../state/use-task';
import type { ApprovalRequest, Approvals, Decision } from '../types';
import { ApprovalItem } from './approval-item';
import { setWaitingCount } from './waiting-count';

// Of a refund, anything but the gateway's yes leaves the owner something to do.
function Approved( { order, repayment }: Decision ) {
	if ( ! order ) {
		return null;
	}
	const action = {
		url: order.edit_url,
		label: sprintf(
			/* translators: %s: an order's number. */
			__( 'See order #%s', 'lintel' ),
			order.number
		),
	};
	if ( ! repayment || repayment === 'gateway' ) {
		return (
			<Message
				status="success"
				action={ action }
				text={
					repayment
						? __( 'Refunded.', 'lintel' )
						: __( 'Approved.', 'lintel' )
				}
			/>
		);
	}
	return (
		<Message
			status="warning"
			action={ action }
			text={
				repayment === 'manual'
					? __(
							'The refund is recorded, but no money has moved. Pay it back yourself.',
							'lintel'
						)
					: __(
							'The refund is recorded. Check with your payment provider that the money went back.',
							'lintel'
						)
			}
		/>
	);
}

export function ApprovalsCard() {
	const queue = useRoute< Approvals >( 'approvals' );
	const [ decided, setDecided ] = useState< Decision >();
	const count = queue.data?.approvals.length;
	useEffect( () => {
		if ( count !== undefined ) {
			setWaitingCount( count );
		}
	}, [ count ] );

	async function decide(
		id: number,
		decision: 'approve' | 'decline',
		request?: ApprovalRequest
	) {
		setDecided( undefined );
		try {
			const left = await post< Decision >(
				`approvals/${ id }/${ decision }`,
				request
			);
			queue.setData( left );
			setDecided( left );
		} catch ( failure ) {
			// A request that can no longer be met leaves the queue.
			queue.reload();
			throw failure;
		}
	}
	const approving = useTask( ( id: number, request: ApprovalRequest ) =>
		decide( id, 'approve', request )
	);

	return (
		<Section
			title={ __( 'Waiting for you', 'lintel' ) }
			description={ __(
				'When you approve an order, its price, its stock and your daily limit are checked again.',
				'lintel'
			) }
		>
			<Message text={ approving.error } />
			{ decided && <Approved { ...decided } /> }
			<Loaded from={ queue }>
				{ ( { approvals } ) =>
					approvals.length === 0 ? (
						<Empty>
							{ __(
								'Nothing is waiting. You get an email when something is.',
								'lintel'
							) }
						</Empty>
					) : (
						<ul className="lintel-stack">
							{ approvals.map( ( approval ) => (
								<ApprovalItem
									key={ approval.id }
									approval={ approval }
									busy={ approving.busy }
									approve={ ( request ) =>
										approving.run( approval.id, request )
									}
									decline={ () =>
										decide( approval.id, 'decline' )
									}
								/>
							) ) }
						</ul>
					)
				}
			</Loaded>
		</Section>
	);
}
