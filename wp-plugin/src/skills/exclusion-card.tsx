import { __ } from '@wordpress/i18n';
import { Message } from '../components/message';
import { Section } from '../components/section';
import { CATEGORIES, PRODUCTS } from '../picker/collections';
import { EntryList } from '../picker/entry-list';
import { useSetting } from '../state/use-setting';
import type { ConnectedProps } from '../types';

export function ExclusionCard( { state }: ConnectedProps ) {
	const products = useSetting( state, 'excluded_products' );
	const categories = useSetting( state, 'excluded_categories' );
	return (
		<Section
			title={ __( 'Excluded products', 'lintel' ) }
			description={ __(
				'To agents, an excluded product does not exist. People still see it in your shop. A category takes its subcategories with it.',
				'lintel'
			) }
		>
			<div className="lintel-columns">
				<EntryList
					collection={ PRODUCTS }
					label={ __( 'Find a product to exclude', 'lintel' ) }
					value={ products.value }
					onChange={ products.save }
				/>
				<EntryList
					collection={ CATEGORIES }
					label={ __( 'Find a category to exclude', 'lintel' ) }
					value={ categories.value }
					onChange={ categories.save }
				/>
			</div>
			<Message text={ products.error ?? categories.error } />
		</Section>
	);
}
