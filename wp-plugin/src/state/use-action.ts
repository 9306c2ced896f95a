import { useContext, useState } from '@wordpress/element';
import { type Action, messageOf, postAction } from './api';
import { SetStateContext } from './context';

// One admin route, with what a control needs to show its progress and its failure.
export function useAction( action: Action ) {
	const setState = useContext( SetStateContext );
	const [ running, setRunning ] = useState( 0 );
	const [ error, setError ] = useState< string >();

	async function run( data?: object ): Promise< void > {
		setRunning( ( count ) => count + 1 );
		setError( undefined );
		try {
			setState( await postAction( action, data ) );
		} catch ( failure ) {
			setError( messageOf( failure ) );
		} finally {
			setRunning( ( count ) => count - 1 );
		}
	}

	return { run, busy: running > 0, error };
}
