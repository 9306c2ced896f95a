import { __ } from '@wordpress/i18n';
import { Empty } from '../components/loaded';
import { Section } from '../components/section';
import { AgentsCard } from '../orders/agents-card';
import { ApprovalsCard } from '../orders/approvals-card';
import { GuardrailsCard } from '../orders/guardrails-card';
import { PaymentCard } from '../orders/payment-card';
import { RefundsCard } from '../orders/refunds-card';
import { BUILT_IN } from '../skills/built-in';
import { SkillRow } from '../skills/skill-row';
import type { ConnectedProps } from '../types';

const SELLING = [ 'quote_cart', 'place_order', 'request_refund' ];

export function OrdersTab( { state }: ConnectedProps ) {
	if ( ! state.woocommerce ) {
		return (
			<Empty>
				{ __(
					'Agents can order once WooCommerce is active.',
					'lintel'
				) }
			</Empty>
		);
	}
	const skills = SELLING.flatMap( ( id ) =>
		state.status.skills.filter( ( skill ) => skill.id === id )
	);
	return (
		<>
			<ApprovalsCard />
			<Section title={ __( 'What agents may do', 'lintel' ) }>
				<ul className="lintel-list">
					{ skills.map( ( skill ) => (
						<SkillRow
							key={ skill.id }
							state={ state }
							skill={ { ...skill, ...BUILT_IN.get( skill.id ) } }
						/>
					) ) }
				</ul>
			</Section>
			<AgentsCard state={ state } />
			<GuardrailsCard state={ state } />
			<div className="lintel-columns">
				<PaymentCard state={ state } />
				<RefundsCard state={ state } />
			</div>
		</>
	);
}
