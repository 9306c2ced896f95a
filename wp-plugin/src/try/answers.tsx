import { ExternalLink } from '@wordpress/components';
import { __, _n, sprintf } from '@wordpress/i18n';
import { Facts, type Row } from '../components/facts';
import { formatCount, formatList } from '../format';
import type { Money, ProductCard } from '../types';
import { ProductList } from './product-list';

// Each shows the chief fields of one skill's output, which edge/skills/ defines.

const STOCK: Record< string, string > = {
	in_stock: __( 'In stock', 'lintel' ),
	backorder: __( 'On backorder', 'lintel' ),
	insufficient_stock: __( 'Not enough in stock', 'lintel' ),
	out_of_stock: __( 'Out of stock', 'lintel' ),
	choose_options: __( 'Its options must be chosen first', 'lintel' ),
	not_for_sale: __( 'Not for sale to agents', 'lintel' ),
	not_found: __( 'Agents cannot see this product', 'lintel' ),
};

export function SearchAnswer( {
	products,
	total,
}: {
	products: ProductCard[];
	total: number;
} ) {
	return (
		<>
			{ total > 0 && (
				<p className="lintel-muted">
					{ sprintf(
						/* translators: %s: a number of products. */
						_n(
							'%s product found',
							'%s products found',
							total,
							'lintel'
						),
						formatCount( total )
					) }
				</p>
			) }
			<ProductList products={ products } />
		</>
	);
}

export function ProductAnswer(
	product: ProductCard & {
		description?: string;
		categories?: string[];
		options?: { name: string; values: string[] }[];
	}
) {
	return (
		<>
			<ProductList products={ [ product ] } />
			<Facts
				rows={ [
					[ __( 'SKU', 'lintel' ), product.sku ],
					[
						__( 'Categories', 'lintel' ),
						formatList( product.categories ?? [] ),
					],
					...( product.options ?? [] ).map(
						( { name, values } ): Row => [
							name,
							formatList( values ),
						]
					),
					[ __( 'Description', 'lintel' ), product.description ],
				] }
			/>
		</>
	);
}

export function StockAnswer( {
	items,
}: {
	items: {
		status: string;
		name?: string;
		price?: Money;
		quantity_available?: number;
	}[];
} ) {
	return items.map( ( item, index ) => (
		<Facts
			key={ index }
			rows={ [
				[ __( 'Product', 'lintel' ), item.name ],
				[
					__( 'Stock', 'lintel' ),
					STOCK[ item.status ] ?? item.status,
				],
				[
					__( 'Quantity left', 'lintel' ),
					item.quantity_available &&
						formatCount( item.quantity_available ),
				],
				[ __( 'Price', 'lintel' ), item.price?.display ],
			] }
		/>
	) );
}

export function QuoteAnswer(
	quote: Record< 'subtotal' | 'tax' | 'total', Money > & {
		checkout_url: string;
	}
) {
	return (
		<>
			<Facts
				rows={ [
					[ __( 'Subtotal', 'lintel' ), quote.subtotal.display ],
					[ __( 'Tax', 'lintel' ), quote.tax.display ],
					[
						__( 'Total before shipping', 'lintel' ),
						quote.total.display,
					],
				] }
			/>
			<p>
				<ExternalLink href={ quote.checkout_url }>
					{ __( 'Open the checkout link', 'lintel' ) }
				</ExternalLink>
			</p>
		</>
	);
}

export function ShopAnswer( shop: {
	name: string;
	description?: string;
	currency?: string;
	payment_methods?: string[];
	categories: { path: string }[];
} ) {
	return (
		<Facts
			rows={ [
				[ __( 'Name', 'lintel' ), shop.name ],
				[ __( 'Description', 'lintel' ), shop.description ],
				[ __( 'Currency', 'lintel' ), shop.currency ],
				[
					__( 'Payment methods', 'lintel' ),
					formatList( shop.payment_methods ?? [] ),
				],
				[
					__( 'Categories', 'lintel' ),
					formatList( shop.categories.map( ( { path } ) => path ) ),
				],
			] }
		/>
	);
}
