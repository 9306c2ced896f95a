import { __, sprintf } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { ConfirmButton } from '../components/confirm-button';
import { Facts } from '../components/facts';
import { formatCount, formatList, formatMoney, formatTime } from '../format';
import type { Approval } from '../types';
import { OFFLINE_METHODS, RULE_NAMES } from './names';

interface Props {
	approval: Approval;
	busy: boolean;
	approve: () => void;
	decline: () => Promise< unknown >;
}

export function ApprovalItem( { approval, busy, approve, decline }: Props ) {
	const {
		agent,
		customer,
		lines,
		reasons,
		payment_method: method,
	} = approval;
	const title = sprintf(
		/* translators: 1: an amount of money. 2: the name of an agent. */
		__( 'Order of %1$s from %2$s', 'lintel' ),
		formatMoney( approval.total, approval.currency ),
		agent
	);
	return (
		<li className="lintel-approval lintel-stack">
			<h3>{ title }</h3>
			<Facts
				rows={ [
					[
						__( 'Items', 'lintel' ),
						lines
							.map(
								( { name, quantity } ) =>
									`${ formatCount( quantity ) } × ${ name }`
							)
							.join( '\n' ),
					],
					[
						__( 'Customer', 'lintel' ),
						[
							customer.address.startsWith( customer.name )
								? ''
								: customer.name,
							customer.address,
							customer.email,
						]
							.filter( Boolean )
							.join( '\n' ),
					],
					[
						__( 'Payment', 'lintel' ),
						method
							? OFFLINE_METHODS[ method ]
							: __( 'By your shop’s pay link', 'lintel' ),
					],
					[
						__( 'Outside your limit on', 'lintel' ),
						formatList(
							reasons.map( ( rule ) => RULE_NAMES[ rule ] )
						),
					],
					[
						__( 'Lapses', 'lintel' ),
						formatTime( approval.lapses_at ),
					],
				] }
			/>
			<div className="lintel-actions">
				<BusyButton variant="primary" busy={ busy } onClick={ approve }>
					{ __( 'Approve', 'lintel' ) }
				</BusyButton>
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
