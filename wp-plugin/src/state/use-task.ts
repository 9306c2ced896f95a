import { useState } from '@wordpress/element';
import { messageOf } from './api';

// Work that the owner starts, with what a control needs to show its progress and its failure.
export function useTask< Args extends unknown[] >(
	task: ( ...args: Args ) => Promise< unknown >
) {
	const [ running, setRunning ] = useState( 0 );
	const [ error, setError ] = useState< string >();

	async function run( ...args: Args ): Promise< void > {
		setRunning( ( count ) => count + 1 );
		setError( undefined );
		try {
			await task( ...args );
		} catch ( failure ) {
			setError( messageOf( failure ) );
		} finally {
			setRunning( ( count ) => count - 1 );
		}
	}

	return { run, busy: running > 0, error };
}
