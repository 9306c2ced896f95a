import type { AdminState, StateOf } from '../types';

export function isSyncing( {
	woocommerce,
	status,
}: StateOf< 'connected' > ): boolean {
	const { scan, products } = status.catalog;
	return scan !== undefined || ( woocommerce && products === undefined );
}

export function isWorking( state: StateOf< 'connected' > ): boolean {
	return ! state.status.verified || isSyncing( state );
}

export function isTroubled( state: AdminState ): boolean {
	return state.connection === 'connected'
		? state.status.problem !== undefined
		: state.connection === 'unreachable';
}
