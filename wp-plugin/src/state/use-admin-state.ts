import { useCallback, useEffect, useState } from '@wordpress/element';
import type { AdminState } from '../types';
import { fetchState, messageOf } from './api';
import { pollDelay, TROUBLED_POLL_MS } from './progress';

interface Loaded {
	state?: AdminState;
	/** Why the last poll failed. The state before it is kept. */
	error?: string;
}

// Loads the plugin's state, and keeps polling while there is something to wait for.
export function useAdminState() {
	const [ loaded, setLoaded ] = useState< Loaded >( {} );
	const setState = useCallback(
		( state: AdminState ) => setLoaded( { state } ),
		[]
	);

	useEffect( () => {
		const delay = nextPoll( loaded );
		if ( delay === undefined ) {
			return;
		}
		const timer = setTimeout( () => {
			fetchState().then( setState, ( error ) =>
				setLoaded( ( { state } ) => ( {
					state,
					error: messageOf( error ),
				} ) )
			);
		}, delay );
		return () => clearTimeout( timer );
	}, [ loaded, setState ] );

	return { ...loaded, setState };
}

function nextPoll( { state, error }: Loaded ): number | undefined {
	if ( error ) {
		return TROUBLED_POLL_MS;
	}
	return state ? pollDelay( state ) : 0;
}
