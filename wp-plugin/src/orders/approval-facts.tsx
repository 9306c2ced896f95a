import { __ } from '@wordpress/i18n';
import { Facts, type Row } from '../components/facts';
import { formatCount, formatList, formatMoney, formatTime } from '../format';
import type { Approval, OrderApproval, RefundApproval } from '../types';
import { OFFLINE_METHODS, RULE_NAMES } from './names';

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

function orderRows( {
	payment_method: method,
	reasons,
}: OrderApproval ): Row[] {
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

export function failuresRow( { failures, currency }: RefundApproval ): Row {
	const lines = failures.map(
		( { at, amount, message } ) =>
			`${ formatTime( at ) }, ${ formatMoney( amount, currency ) }: ${ message }`
	);
	return [
		__( 'Failed, but may have been paid', 'lintel' ),
		lines.join( '\n' ),
	];
}

function refundRows( refund: RefundApproval ): Row[] {
	const { order, reason, currency } = refund;
	return [
		failuresRow( refund ),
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

export function ApprovalFacts( { approval }: { approval: Approval } ) {
	const { name, address, email } = approval.customer;
	return (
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
				...( approval.kind === 'refund'
					? refundRows( approval )
					: orderRows( approval ) ),
				[ __( 'Lapses', 'lintel' ), formatTime( approval.lapses_at ) ],
			] }
		/>
	);
}
