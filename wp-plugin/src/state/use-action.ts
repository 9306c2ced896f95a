import { useContext } from '@wordpress/element';
import { type Action, postAction } from './api';
import { SetStateContext } from './context';

// Posts to a route that answers with the plugin's state, and shows that state.
export function useAction(
	action: Action
): ( data?: object ) => Promise< void > {
	const setState = useContext( SetStateContext );
	return async ( data ) => setState( await postAction( action, data ) );
}
