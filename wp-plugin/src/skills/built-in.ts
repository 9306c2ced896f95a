import { __ } from '@wordpress/i18n';

/** The built-in skills in the owner's terms. The edge's own words are written for agents. */
export const BUILT_IN = new Map(
	Object.entries( {
		browse_catalog: {
			title: __( 'Search the catalog', 'lintel' ),
			description: __(
				'Find products by words, category and price.',
				'lintel'
			),
		},
		get_product: {
			title: __( 'Read a product', 'lintel' ),
			description: __(
				'See a product’s description, options and variations.',
				'lintel'
			),
		},
		check_availability: {
			title: __( 'Check stock and price', 'lintel' ),
			description: __(
				'Ask your shop what can be bought right now. Nothing is reserved.',
				'lintel'
			),
		},
		recommend: {
			title: __( 'Recommend products', 'lintel' ),
			description: __(
				'Suggest products for a need or a budget, using your upsells and cross-sells.',
				'lintel'
			),
		},
		get_store_info: {
			title: __( 'Learn about the shop', 'lintel' ),
			description: __(
				'See your categories, the countries you serve, payment methods and policies.',
				'lintel'
			),
		},
		quote_cart: {
			title: __( 'Quote a basket', 'lintel' ),
			description: __(
				'Get your totals with tax and shipping, and a link that takes the shopper to your checkout.',
				'lintel'
			),
		},
		place_order: {
			title: __( 'Place an order', 'lintel' ),
			description: __(
				'Let the agents that you trust make real orders, within your guardrails.',
				'lintel'
			),
		},
		order_status: {
			title: __( 'Look up an order', 'lintel' ),
			description: __(
				'Tell a shopper how their own order stands, with their consent.',
				'lintel'
			),
		},
		track_shipment: {
			title: __( 'Track a shipment', 'lintel' ),
			description: __(
				'Give a shopper the carrier and tracking number of their own order.',
				'lintel'
			),
		},
		request_refund: {
			title: __( 'Ask for a refund', 'lintel' ),
			description: __(
				'Let the agents that you trust ask for a refund. Above your limit, you decide.',
				'lintel'
			),
		},
	} )
);

// A custom skill, or one that an agent made up, goes by its id.
export function skillTitle( id: string ): string {
	return (
		BUILT_IN.get( id )?.title ?? ( id || __( 'No skill named', 'lintel' ) )
	);
}
