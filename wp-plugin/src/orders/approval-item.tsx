import { __, sprintf } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { ConfirmButton } from '../components/confirm-button';
import { formatMoney } from '../format';
import type { Approval, ApprovalRequest } from '../types';
import { ApprovalFacts } from './approval-facts';
import { RetryRefundButton } from './retry-refund-button';

function titleOf( { kind, total, currency, agent }: Approval ): string {
	const amount = formatMoney( total, currency );
	return kind === 'refund'
		? sprintf(
				/* translators: 1: an amount of money. 2: the name of an agent. */
				__( 'Refund of %1$s, asked for by %2$s', 'lintel' ),
				amount,
				agent
			)
		: sprintf(
				/* translators: 1: an amount of money. 2: the name of an agent. */
				__( 'Order of %1$s from %2$s', 'lintel' ),
				amount,
				agent
			);
}

interface Props {
	approval: Approval;
	busy: boolean;
	approve: ( request: ApprovalRequest ) => Promise< unknown >;
	decline: () => Promise< unknown >;
}

export function ApprovalItem( { approval, busy, approve, decline }: Props ) {
	const isRefund = approval.kind === 'refund';
	return (
		<li className="lintel-approval lintel-stack">
			<h3>{ titleOf( approval ) }</h3>
			<ApprovalFacts approval={ approval } />
			<div className="lintel-actions">
				{ isRefund && approval.failures.length > 0 ? (
					<RetryRefundButton
						refund={ approval }
						approve={ approve }
					/>
				) : (
					<BusyButton
						variant="primary"
						busy={ busy }
						onClick={ () => approve( {} ) }
					>
						{ isRefund
							? __( 'Approve refund', 'lintel' )
							: __( 'Approve', 'lintel' ) }
					</BusyButton>
				) }
				<ConfirmButton
					variant="tertiary"
					action={ __( 'Decline', 'lintel' ) }
					question={ __( 'Decline this request?', 'lintel' ) }
					task={ decline }
				>
					{ __(
						'The agent is told when it next asks. It would have to send a new request.',
						'lintel'
					) }
				</ConfirmButton>
			</div>
		</li>
	);
}
