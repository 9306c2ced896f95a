import { __ } from '@wordpress/i18n';
import type { OfflineMethod, RuleName } from '../types';

export const RULE_NAMES: Record< RuleName | 'error', string > = {
	order_amount: __( 'Amount per order', 'lintel' ),
	daily_amount: __( 'Amount per day', 'lintel' ),
	quantity: __( 'Items per order', 'lintel' ),
	open_orders: __( 'Open unpaid orders', 'lintel' ),
	products: __( 'Products', 'lintel' ),
	destination: __( 'Destination', 'lintel' ),
	error: __( 'The guardrails could not be applied', 'lintel' ),
};

export const OFFLINE_METHODS: Record< OfflineMethod, string > = {
	bacs: __( 'Direct bank transfer', 'lintel' ),
	cheque: __( 'Check payments', 'lintel' ),
	cod: __( 'Cash on delivery', 'lintel' ),
};
