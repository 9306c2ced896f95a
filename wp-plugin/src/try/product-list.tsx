import { __, sprintf } from '@wordpress/i18n';
import { Badge } from '../components/badge';
import { Empty } from '../components/loaded';
import type { ProductCard } from '../types';

function priceOf( { price, price_max: highest }: ProductCard ): string {
	if ( ! price ) {
		return __( 'No price', 'lintel' );
	}
	return highest
		? sprintf(
				/* translators: 1: the lowest price. 2: the highest price. */
				__( '%1$s – %2$s', 'lintel' ),
				price.display,
				highest.display
			)
		: price.display;
}

export function ProductList( {
	products,
}: {
	products: ( ProductCard & { reason?: string } )[];
} ) {
	if ( products.length === 0 ) {
		return <Empty>{ __( 'No product matches.', 'lintel' ) }</Empty>;
	}
	return (
		<ul className="lintel-list lintel-products">
			{ products.map( ( product ) => (
				<li key={ product.id }>
					{ product.image && (
						<img src={ product.image } alt="" loading="lazy" />
					) }
					<div>
						<strong dir="auto">{ product.name }</strong>
						<p className="lintel-muted" dir="auto">
							{ product.reason ?? product.summary }
						</p>
					</div>
					{ ! product.in_stock && (
						<Badge
							tone="warning"
							label={ __( 'Out of stock', 'lintel' ) }
						/>
					) }
					<bdi>{ priceOf( product ) }</bdi>
				</li>
			) ) }
		</ul>
	);
}
