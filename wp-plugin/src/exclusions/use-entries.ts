import { useEffect, useState } from '@wordpress/element';
import { messageOf } from '../state/api';
import type { Entry } from './entries';

type Load = () => Promise< Entry[] >;

// Runs `load` whenever it changes, keeps the last entries meanwhile, and drops overtaken answers.
export function useEntries( load: Load ) {
	const [ result, setResult ] = useState< {
		load?: Load;
		entries: Entry[];
		error?: string;
	} >( { entries: [] } );

	useEffect( () => {
		let current = true;
		load().then(
			( entries ) => current && setResult( { load, entries } ),
			( error ) =>
				current &&
				setResult( { load, entries: [], error: messageOf( error ) } )
		);
		return () => {
			current = false;
		};
	}, [ load ] );

	return {
		entries: result.entries,
		error: result.error,
		loading: result.load !== load,
	};
}
