import { __, sprintf } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { ConfirmButton } from '../components/confirm-button';
import { Facts } from '../components/facts';
import { formatCount, formatList, formatMoney, formatTime } from '../format';
import type {
	Approval,
	ApprovalRequest,
	OrderApproval,
	RefundApproval,
} from '../types';
import { OFFLINE_METHODS, RULE_NAMES } from './names';

type Rows = Parameters< typeof Facts >[ 0 ][ 'rows' ];

const REPAYMENTS = {
	gateway: __(
		'Sent back through the order’s payment method when you approve',
		'lintel'
	),
	manual: __(
		'You pay it back yourself. Approving only records the refund',
		'lintel'
	),
};

function orderRows( { payment_method: method, reasons }: OrderApproval ): Rows {
	return [
		[
			__( 'Payment', 'lintel' ),
			method
				? OFFLINE_METHODS[ method ]
				: __( 'By your shop’s pay link', 'lintel' ),
		],
		[
			__( 'Outside your limit on', 'lintel' ),
			formatList( reasons.map( ( rule ) => RULE_NAMES[ rule ] ) ),
		],
	];
}

function refundRows( {
	order,
	reason,
	currency,
	failures,
}: RefundApproval ): Rows {
	const failed = failures.map(
		( { at, amount, message } ) =>
			`${ formatTime( at ) }, ${ formatMoney( amount, currency ) }: ${ message }`
	);
	return [
		[
			__( 'Failed, but may have been paid', 'lintel' ),
			failed.join( '\n' ),
		],
		[ __( 'Reason', 'lintel' ), reason ],
		[
			__( 'Order', 'lintel' ),
			order ? (
				<a href={ order.edit_url }>#{ order.number }</a>
			) : (
				__( 'Deleted', 'lintel' )
			),
		],
		[
			__( 'Left to refund', 'lintel' ),
			order && formatMoney( order.refundable, currency ),
		],
		[ __( 'The money', 'lintel' ), order && REPAYMENTS[ order.repayment ] ],
	];
}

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
	const { name, address, email } = approval.customer;
	const isRefund = approval.kind === 'refund';
	const failures = isRefund ? approval.failures.length : 0;
	return (
		<li className="lintel-approval lintel-stack">
			<h3>{ titleOf( approval ) }</h3>
			<Facts
				rows={ [
					[
						__( 'Items', 'lintel' ),
						approval.lines
							.map(
								( line ) =>
									`${ formatCount( line.quantity ) } × ${ line.name }`
							)
							.join( '\n' ),
					],
					[
						__( 'Customer', 'lintel' ),
						[ ! address.startsWith( name ) && name, address, email ]
							.filter( Boolean )
							.join( '\n' ),
					],
					...( isRefund
						? refundRows( approval )
						: orderRows( approval ) ),
					[
						__( 'Lapses', 'lintel' ),
						formatTime( approval.lapses_at ),
					],
				] }
			/>
			<div className="lintel-actions">
				{ failures > 0 ? (
					<ConfirmButton
						key={ failures }
						action={ __( 'Send the refund', 'lintel' ) }
						question={ __(
							'Have you checked the gateway?',
							'lintel'
						) }
						task={ () => approve( { checked_failures: failures } ) }
					>
						{ __(
							'An earlier refund of this order failed, and its money may have been sent all the same. Go on only if the gateway’s dashboard shows that this refund is still owed.',
							'lintel'
						) }
					</ConfirmButton>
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
