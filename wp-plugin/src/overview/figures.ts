import type { AuditDay, Sales } from '../types';

export interface Ranked {
	name: string;
	count: number;
}

export function sum< Item >(
	items: Item[],
	count: ( item: Item ) => number
): number {
	return items.reduce( ( total, item ) => total + count( item ), 0 );
}

// Calls that failed or were refused, by a rate limit too.
export function unanswered( {
	outcomes,
	rate_limited: limited,
}: AuditDay ): number {
	return outcomes.error + outcomes.refused + limited;
}

export function allCalls( day: AuditDay ): number {
	return day.calls + day.rate_limited;
}

// The names over a whole period, busiest first.
export function rank( days: AuditDay[], by: 'callers' | 'skills' ): Ranked[] {
	const counts = new Map< string, number >();
	for ( const { name, count } of days.flatMap( ( day ) => day[ by ].top ) ) {
		counts.set( name, ( counts.get( name ) ?? 0 ) + count );
	}
	return Array.from( counts, ( [ name, count ] ) => ( {
		name,
		count,
	} ) ).sort( ( a, b ) => b.count - a.count );
}

export function salesBy( { days }: Sales, way: 'link' | 'mandate' ) {
	return {
		orders: sum( days, ( day ) => day[ way ].orders ),
		revenue: sum( days, ( day ) => Number( day[ way ].revenue ) ),
	};
}
