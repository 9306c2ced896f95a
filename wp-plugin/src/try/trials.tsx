import type { ComponentType, ReactNode } from 'react';
import {
	ProductAnswer,
	QuoteAnswer,
	SearchAnswer,
	ShopAnswer,
	StockAnswer,
} from './answers';
import { callSkill } from './call-skill';
import { ProductList } from './product-list';

const SHOWN = 5;

export interface Outcome {
	/** What was sent, and what came back, as an agent has them. */
	request: object;
	reply: string;
	/** Absent when the skill refused. */
	readable?: ReactNode;
}

interface Trial {
	/** What the owner gives: some words, or a product's id. */
	asks?: 'words' | 'product';
	run: (
		endpoint: string,
		skill: string,
		given: string
	) => Promise< Outcome >;
}

function trial< Output extends object >(
	asks: Trial[ 'asks' ],
	Answer: ComponentType< Output >,
	toArguments: ( given?: string ) => object
): Trial {
	return {
		asks,
		async run( endpoint, name, given ) {
			const args = toArguments( given.trim() || undefined );
			const { structuredContent: output, content } =
				await callSkill< Output >( endpoint, name, args );
			return {
				request: { name, arguments: args },
				reply: output
					? JSON.stringify( output, null, 2 )
					: content.map( ( { text } ) => text ).join( '\n' ),
				readable: output && <Answer { ...output } />,
			};
		},
	};
}

/** The skills that only read, and need no shopper's consent. */
export const TRIALS = {
	browse_catalog: trial( 'words', SearchAnswer, ( query ) => ( {
		query,
		limit: SHOWN,
	} ) ),
	recommend: trial( 'words', ProductList, ( need ) => ( {
		need,
		limit: SHOWN,
	} ) ),
	get_product: trial( 'product', ProductAnswer, ( id ) => ( { id } ) ),
	check_availability: trial( 'product', StockAnswer, ( id ) => ( {
		items: [ { id } ],
	} ) ),
	quote_cart: trial( 'product', QuoteAnswer, ( id ) => ( {
		items: [ { id } ],
	} ) ),
	get_store_info: trial( undefined, ShopAnswer, () => ( {} ) ),
};

export type Triable = keyof typeof TRIALS;

export function isTriable( id: string ): id is Triable {
	return Object.hasOwn( TRIALS, id );
}
