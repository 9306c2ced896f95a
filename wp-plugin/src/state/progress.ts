import type { AdminState, StateOf } from '../types';

const BUSY_POLL_MS = 1000;
export const TROUBLED_POLL_MS = 5000;

export function isSyncing( {
	woocommerce,
	status,
}: StateOf< 'connected' > ): boolean {
	const { scan, products } = status.catalog;
	return scan !== undefined || ( woocommerce && products === undefined );
}

// Each poll also moves verification and the sync a step forward.
export function pollDelay( state: AdminState ): number | undefined {
	if ( state.connection === 'unreachable' ) {
		return TROUBLED_POLL_MS;
	}
	if ( state.connection !== 'connected' ) {
		return undefined;
	}
	if ( state.status.problem ) {
		return TROUBLED_POLL_MS;
	}
	return ! state.status.verified || isSyncing( state )
		? BUSY_POLL_MS
		: undefined;
}
