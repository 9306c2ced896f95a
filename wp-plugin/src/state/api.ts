import apiFetch from '@wordpress/api-fetch';
import { __ } from '@wordpress/i18n';
import type { AdminState } from '../types';

export type Action = 'connect' | 'disconnect' | 'settings' | 'resync';

export function get< Reply >( route: string ): Promise< Reply > {
	return apiFetch( { path: `/lintel/v1/admin/${ route }` } );
}

export function post< Reply >(
	route: string,
	data?: object
): Promise< Reply > {
	return apiFetch( {
		path: `/lintel/v1/admin/${ route }`,
		method: 'POST',
		data,
	} );
}

let latest: Promise< unknown > = Promise.resolve();

// One request at a time, so that a slow poll never overwrites a newer answer.
function inTurn( request: () => Promise< AdminState > ): Promise< AdminState > {
	const answer = latest.then( request, request );
	latest = answer;
	return answer;
}

export function fetchState(): Promise< AdminState > {
	return inTurn( () => get( 'state' ) );
}

export function postAction(
	action: Action,
	data?: object
): Promise< AdminState > {
	return inTurn( () => post( action, data ) );
}

interface RestError {
	message?: string;
	data?: { params?: Record< string, string > };
}

// `apiFetch` rejects with plain objects. Of a bad parameter, `message` gives only the name.
export function messageOf( error: unknown ): string {
	const { message, data }: RestError = error instanceof Object ? error : {};
	return (
		Object.values( data?.params ?? {} ).join( ' ' ) ||
		message ||
		__( 'Something went wrong. Please try again.', 'lintel' )
	);
}
