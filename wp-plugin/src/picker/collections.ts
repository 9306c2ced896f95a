import { __ } from '@wordpress/i18n';

/** Something that WooCommerce lists and the owner can pick from. */
export interface Collection {
	path: string;
	searchParameter: string;
	/** The field that tells apart two entries of the same name. */
	detail: 'sku' | 'slug';
	hint: string;
}

export const PRODUCTS: Collection = {
	path: '/wc/v3/products',
	searchParameter: 'search_name_or_sku',
	detail: 'sku',
	hint: __( 'Name or SKU', 'lintel' ),
};

export const CATEGORIES: Collection = {
	path: '/wc/v3/products/categories',
	searchParameter: 'search',
	detail: 'slug',
	hint: __( 'Category name', 'lintel' ),
};
