import { useEffect, useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { Empty, Loaded } from '../components/loaded';
import { Section } from '../components/section';
import { messageOf, post } from '../state/api';
import { useRoute } from '../state/use-remote';
import { useTask } from '../state/use-task';
import type { ApprovalRequest, Approvals, Decision } from '../types';
import { ApprovalItem } from './approval-item';
import { ApprovalOutcome, type Outcome } from './approval-outcome';
import { setWaitingCount } from './waiting-count';

export function ApprovalsCard() {
	const queue = useRoute< Approvals >( 'approvals' );
	const [ outcome, setOutcome ] = useState< Outcome >( {} );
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
		setOutcome( {} );
		try {
			const left = await post< Decision >(
				`approvals/${ id }/${ decision }`,
				request
			);
			queue.setData( left );
			setOutcome( { decided: left } );
		} catch ( failure ) {
			// A request that can no longer be met leaves the queue.
			queue.reload();
			throw failure;
		}
	}
	const approving = useTask( ( id: number, request: ApprovalRequest ) =>
		decide( id, 'approve', request ).catch( ( failure ) =>
			setOutcome( { error: messageOf( failure ) } )
		)
	);

	return (
		<Section
			title={ __( 'Waiting for you', 'lintel' ) }
			description={ __(
				'When you approve an order, its price, its stock and your guardrails are checked again.',
				'lintel'
			) }
		>
			<ApprovalOutcome { ...outcome } />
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
