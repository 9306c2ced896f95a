import { __ } from '@wordpress/i18n';

/** Something that WooCommerce lists and the owner can exclude. */
export interface Collection {
	setting: 'excluded_products' | 'excluded_categories';
	path: string;
	searchParameter: string;
	/** The field that tells apart two entries of the same name. */
	detail: 'sku' | 'slug';
	text: Record<
		'title' | 'description' | 'search' | 'hint' | 'empty',
		string
	>;
}

export const PRODUCTS: Collection = {
	setting: 'excluded_products',
	path: '/wc/v3/products',
	searchParameter: 'search_name_or_sku',
	detail: 'sku',
	text: {
		title: __( 'Excluded products', 'lintel' ),
		description: __(
			'To agents, an excluded product does not exist. People still see it in your shop.',
			'lintel'
		),
		search: __( 'Find a product to exclude', 'lintel' ),
		hint: __( 'Name or SKU', 'lintel' ),
		empty: __( 'No products are excluded.', 'lintel' ),
	},
};

export const CATEGORIES: Collection = {
	setting: 'excluded_categories',
	path: '/wc/v3/products/categories',
	searchParameter: 'search',
	detail: 'slug',
	text: {
		title: __( 'Excluded categories', 'lintel' ),
		description: __(
			'Hides every product in a category from agents, and those in its subcategories too.',
			'lintel'
		),
		search: __( 'Find a category to exclude', 'lintel' ),
		hint: __( 'Category name', 'lintel' ),
		empty: __( 'No categories are excluded.', 'lintel' ),
	},
};
