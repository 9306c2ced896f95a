import { __, sprintf } from '@wordpress/i18n';
import { ConfirmButton } from '../components/confirm-button';
import { Facts } from '../components/facts';
import { formatMoney } from '../format';
import type { ApprovalRequest, RefundApproval } from '../types';
import { failuresRow } from './approval-facts';

interface Props {
	refund: RefundApproval;
	approve: ( request: ApprovalRequest ) => Promise< unknown >;
}

// The owner vouches for the failures that they were shown, so a further one closes the question.
export function RetryRefundButton( { refund, approve }: Props ) {
	const shown = refund.failures.length;
	return (
		<ConfirmButton
			key={ shown }
			action={ __( 'Send the refund', 'lintel' ) }
			question={ __( 'Have you checked the gateway?', 'lintel' ) }
			task={ () => approve( { checked_failures: shown } ) }
			details={
				<Facts
					rows={ [
						[
							__( 'Order', 'lintel' ),
							refund.order && `#${ refund.order.number }`,
						],
						failuresRow( refund ),
					] }
				/>
			}
		>
			{ sprintf(
				/* translators: %s: an amount of money. */
				__(
					'An earlier refund of this order failed, and its money may have been sent all the same. Go on only if the gateway’s dashboard shows that %s is still owed.',
					'lintel'
				),
				formatMoney( refund.total, refund.currency )
			) }
		</ConfirmButton>
	);
}
