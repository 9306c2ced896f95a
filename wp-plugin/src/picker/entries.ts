import apiFetch from '@wordpress/api-fetch';
import { decodeEntities } from '@wordpress/html-entities';
import { addQueryArgs, safeDecodeURIComponent } from '@wordpress/url';
import type { Collection } from './collections';

const SUGGESTIONS = 20;
/** The most that WooCommerce lists in one reply. */
const PAGE_SIZE = 100;

/** A product or category, as a combobox takes it: `value` is its id. */
export interface Entry {
	value: string;
	label: string;
}

interface Row {
	id: number;
	name: string;
	sku?: string;
	slug?: string;
}

async function list(
	{ path, detail }: Collection,
	query: object
): Promise< Entry[] > {
	const rows = await apiFetch< Row[] >( {
		path: addQueryArgs( path, {
			...query,
			_fields: `id,name,${ detail }`,
		} ),
	} );
	return rows.map( ( row ) => {
		const name = decodeEntities( row.name );
		const code = safeDecodeURIComponent( row[ detail ] ?? '' );
		return {
			value: String( row.id ),
			label: code ? `${ name } (${ code })` : name,
		};
	} );
}

export function searchEntries(
	collection: Collection,
	words: string
): Promise< Entry[] > {
	return list( collection, {
		[ collection.searchParameter ]: words || undefined,
		per_page: SUGGESTIONS,
	} );
}

export async function findEntries(
	collection: Collection,
	ids: string[]
): Promise< Entry[] > {
	const entries: Entry[] = [];
	for ( let start = 0; start < ids.length; start += PAGE_SIZE ) {
		const include = ids.slice( start, start + PAGE_SIZE ).join();
		entries.push(
			...( await list( collection, { include, per_page: PAGE_SIZE } ) )
		);
	}
	return entries;
}
