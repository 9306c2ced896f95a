import { CheckboxControl } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { Message } from '../components/message';
import { Section } from '../components/section';
import { SHOP } from '../shop';
import { useSetting } from '../state/use-setting';
import type { ConnectedProps } from '../types';
import { OFFLINE_METHODS } from './names';

export function PaymentCard( { state }: ConnectedProps ) {
	const {
		value: allowed,
		save,
		error,
	} = useSetting( state, 'offline_methods' );
	return (
		<Section
			title={ __( 'Payment', 'lintel' ) }
			description={ __(
				'Lintel never handles a card: an agent’s order comes with your shop’s pay link. You can also let agents choose these methods.',
				'lintel'
			) }
		>
			{ SHOP.gateways.length === 0 && (
				<Message
					status="warning"
					text={ __(
						'No payment method is switched on in WooCommerce, so agents’ orders are refused.',
						'lintel'
					) }
				/>
			) }
			{ ( [ 'bacs', 'cheque', 'cod' ] as const ).map( ( method ) => (
				<CheckboxControl
					__nextHasNoMarginBottom
					key={ method }
					label={ OFFLINE_METHODS[ method ] }
					help={
						SHOP.gateways.includes( method )
							? undefined
							: __(
									'Switched off under WooCommerce, Settings, Payments.',
									'lintel'
								)
					}
					checked={ allowed.includes( method ) }
					onChange={ ( on ) =>
						save(
							on
								? [ ...allowed, method ]
								: allowed.filter(
										( other ) => other !== method
									)
						)
					}
				/>
			) ) }
			<Message text={ error } />
		</Section>
	);
}
