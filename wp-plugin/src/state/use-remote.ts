import { useCallback, useEffect, useRef, useState } from '@wordpress/element';
import { get, messageOf } from './api';

const POLL_MS = 1000;

export interface Remote< Data > {
	/** The last answer, which is kept while the next one loads. */
	data?: Data;
	error?: string;
	loading: boolean;
	reload: () => void;
	/** Shows what an action answered with, in place of any answer still on its way. */
	setData: ( data: Data ) => void;
}

// Runs `load` whenever it changes, and again each second while its answer `isWorking`.
export function useRemote< Data >(
	load: () => Promise< Data >,
	isWorking?: ( data: Data ) => boolean
): Remote< Data > {
	const [ shown, setShown ] = useState< {
		data?: Data;
		error?: string;
		loading: boolean;
	} >( { loading: true } );
	const turn = useRef( 0 );

	const setData = useCallback( ( data: Data ) => {
		turn.current++;
		setShown( { data, loading: false } );
	}, [] );

	const reload = useCallback( () => {
		const mine = ++turn.current;
		setShown( ( { data } ) => ( { data, loading: true } ) );
		load().then(
			( data ) => mine === turn.current && setData( data ),
			( error ) =>
				mine === turn.current &&
				setShown( ( { data } ) => ( {
					data,
					error: messageOf( error ),
					loading: false,
				} ) )
		);
	}, [ load, setData ] );

	useEffect( reload, [ reload ] );

	const waiting =
		! shown.loading &&
		! shown.error &&
		shown.data !== undefined &&
		isWorking?.( shown.data );
	useEffect( () => {
		const timer = waiting ? setTimeout( reload, POLL_MS ) : undefined;
		return () => clearTimeout( timer );
	}, [ waiting, shown, reload ] );

	return { ...shown, reload, setData };
}

// The same, of one of the plugin's admin routes.
export function useRoute< Data >(
	route: string,
	isWorking?: ( data: Data ) => boolean
): Remote< Data > {
	return useRemote(
		useCallback( () => get< Data >( route ), [ route ] ),
		isWorking
	);
}
