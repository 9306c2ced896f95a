import { __ } from '@wordpress/i18n';
import { CATEGORIES, PRODUCTS } from '../exclusions/collections';
import { ExclusionCard } from '../exclusions/exclusion-card';
import type { ConnectedProps } from '../types';

export function ExclusionsTab( { state }: ConnectedProps ) {
	if ( ! state.woocommerce ) {
		return (
			<p className="lintel-muted">
				{ __(
					'There are no products to exclude until WooCommerce is active.',
					'lintel'
				) }
			</p>
		);
	}
	return (
		<>
			<ExclusionCard state={ state } collection={ PRODUCTS } />
			<ExclusionCard state={ state } collection={ CATEGORIES } />
		</>
	);
}
