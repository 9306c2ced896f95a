import { useState } from '@wordpress/element';
import type { AdminState, Settings } from '../types';
import { useAction } from './use-action';
import { useTask } from './use-task';

// A setting that shows its new value at once, and goes back if saving fails.
export function useSetting< Name extends keyof Settings >(
	{ settings }: AdminState,
	name: Name
) {
	const { run, busy, error } = useTask( useAction( 'settings' ) );
	const [ draft, setDraft ] = useState( settings[ name ] );

	function save( value: Settings[ Name ] ): void {
		setDraft( value );
		run( { [ name ]: value } );
	}

	return { value: busy ? draft : settings[ name ], save, error };
}
