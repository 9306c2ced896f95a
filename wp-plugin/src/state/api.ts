import apiFetch from '@wordpress/api-fetch';
import { __ } from '@wordpress/i18n';
import type { AdminState } from '../types';

export type Action = 'connect' | 'disconnect' | 'settings' | 'resync';

let latest: Promise< unknown > = Promise.resolve();

// One request at a time, so that a slow poll never overwrites a newer answer.
function inTurn( request: () => Promise< AdminState > ): Promise< AdminState > {
	const answer = latest.then( request, request );
	latest = answer;
	return answer;
}

export function fetchState(): Promise< AdminState > {
	return inTurn( () => apiFetch( { path: '/lintel/v1/admin/state' } ) );
}

export function postAction(
	action: Action,
	data?: object
): Promise< AdminState > {
	return inTurn( () =>
		apiFetch( {
			path: `/lintel/v1/admin/${ action }`,
			method: 'POST',
			data,
		} )
	);
}

// `apiFetch` rejects with plain objects, not with errors.
export function messageOf( error: unknown ): string {
	return error instanceof Object && 'message' in error
		? String( error.message )
		: __( 'Something went wrong. Please try again.', 'lintel' );
}
