import type { Filter } from '@wordpress/dataviews/wp';
import { useCallback, useRef } from '@wordpress/element';
import { addQueryArgs } from '@wordpress/url';
import { get } from '../state/api';
import { useRemote } from '../state/use-remote';
import { useTask } from '../state/use-task';
import type { AuditPage, AuditQuery } from '../types';

export type Call = AuditPage[ 'records' ][ number ];

const DAY_MS = 86_400_000;
const PAGE_SIZE = 25;
/** Under a rare filter most replies are empty. After this many, the owner says whether to go on. */
const MAX_REQUESTS = 10;

async function readPage( query: Partial< AuditQuery > ): Promise< AuditPage > {
	const records: Call[] = [];
	let { cursor } = query;
	for ( let asked = 0; asked < MAX_REQUESTS; asked++ ) {
		const page = await get< AuditPage >(
			addQueryArgs( 'audit', {
				...query,
				cursor,
				limit: PAGE_SIZE - records.length,
			} )
		);
		records.push( ...page.records );
		cursor = page.next_cursor;
		if ( ! cursor || records.length >= PAGE_SIZE ) {
			break;
		}
	}
	return { records, next_cursor: cursor };
}

function toQuery( filters: Filter[] ): Partial< AuditQuery > {
	const { time: days, ...query } = Object.fromEntries(
		filters.map( ( { field, value } ) => [ field, value ] )
	);
	return {
		...query,
		from: days && new Date( Date.now() - days * DAY_MS ).toISOString(),
	};
}

// The newest calls that pass the filters, and a task that adds older ones to them.
export function useCalls( filters: Filter[] ) {
	const page = useRemote(
		useCallback( () => readPage( toQuery( filters ) ), [ filters ] )
	);
	const latest = useRef( page );
	latest.current = page;

	const older = useTask( async () => {
		const shown = page.data;
		const next = await readPage( {
			...toQuery( filters ),
			cursor: shown?.next_cursor,
		} );
		// The filters may have changed meanwhile.
		if (
			shown &&
			latest.current.data === shown &&
			! latest.current.loading
		) {
			page.setData( {
				...next,
				records: [ ...shown.records, ...next.records ],
			} );
		}
	} );
	return { page, older };
}
