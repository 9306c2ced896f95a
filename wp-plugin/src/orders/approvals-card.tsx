import { useEffect, useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { Message } from '../components/message';
import { Empty, Loaded } from '../components/loaded';
import { Section } from '../components/section';
import { post } from '../state/api';
import { useRoute } from '../state/use-remote';
import { useTask } from '../state/use-task';
import type { Approvals, Decision } from '../types';
import { ApprovalItem } from './approval-item';
import { setWaitingCount } from './waiting-count';

export function ApprovalsCard() {
	const queue = useRoute< Approvals >( 'approvals' );
	const [ order, setOrder ] = useState< Decision[ 'order' ] >();
	const count = queue.data?.approvals.length;
	useEffect( () => {
		if ( count !== undefined ) {
			setWaitingCount( count );
		}
	}, [ count ] );

	async function decide( id: number, decision: 'approve' | 'decline' ) {
		setOrder( undefined );
		try {
			const left = await post< Decision >(
				`approvals/${ id }/${ decision }`
			);
			queue.setData( left );
			setOrder( left.order );
		} catch ( failure ) {
			// A request that can no longer be met leaves the queue.
			queue.reload();
			throw failure;
		}
	}
	const approving = useTask( ( id: number ) => decide( id, 'approve' ) );

	return (
		<Section
			title={ __( 'Waiting for you', 'lintel' ) }
			description={ __(
				'When you approve an order, its price, its stock and your daily limit are checked again.',
				'lintel'
			) }
		>
			<Message text={ approving.error } />
			{ order && (
				<Message
					status="success"
					text={ sprintf(
						/* translators: %s: an order's number. */
						__( 'Approved. See order #%s.', 'lintel' ),
						order.number
					) }
					action={ {
						label: __( 'View order', 'lintel' ),
						url: order.edit_url,
					} }
				/>
			) }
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
									approve={ () =>
										approving.run( approval.id )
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
