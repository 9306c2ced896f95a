import { useCallback, useEffect, useState } from '@wordpress/element';
import type { AdminState } from '../types';
import { fetchState, messageOf } from './api';
import { isTroubled, isWorking } from './progress';

const BUSY_POLL_MS = 1000;
const TROUBLED_POLL_MS = 5000;
/** The edge answers an action before doing the work, so its effect shows a little later. */
const POLLS_AFTER_ACTION = 5;

interface Loaded {
	state?: AdminState;
	/** Why the last poll failed. The state before it is kept. */
	error?: string;
	/** Polls still to make even though nothing seems to be under way. */
	followUps: number;
}

// Loads the plugin's state, and keeps polling while there is something to wait for.
// Each poll also moves verification and the sync a step forward.
export function useAdminState() {
	const [ loaded, setLoaded ] = useState< Loaded >( { followUps: 0 } );
	const setState = useCallback(
		( state: AdminState ) =>
			setLoaded( { state, followUps: POLLS_AFTER_ACTION } ),
		[]
	);

	useEffect( () => {
		const delay = pollDelay( loaded );
		if ( delay === undefined ) {
			return;
		}
		const timer = setTimeout( () => {
			fetchState().then(
				( state ) =>
					setLoaded( ( { followUps } ) => ( {
						state,
						followUps: Math.max( 0, followUps - 1 ),
					} ) ),
				( error ) =>
					setLoaded( ( before ) => ( {
						...before,
						error: messageOf( error ),
					} ) )
			);
		}, delay );
		return () => clearTimeout( timer );
	}, [ loaded ] );

	return { state: loaded.state, error: loaded.error, setState };
}

function pollDelay( { state, error, followUps }: Loaded ): number | undefined {
	if ( error || ( state && isTroubled( state ) ) ) {
		return TROUBLED_POLL_MS;
	}
	if ( ! state ) {
		return 0;
	}
	const waiting =
		state.connection === 'connected' &&
		( followUps > 0 || isWorking( state ) );
	return waiting ? BUSY_POLL_MS : undefined;
}
