import { useSyncExternalStore } from '@wordpress/element';

// A value that outlives the tab that shows it.
export function createStore< Value >( value: Value ) {
	const changes = new EventTarget();
	const get = () => value;

	function subscribe( onChange: () => void ) {
		changes.addEventListener( 'change', onChange );
		return () => changes.removeEventListener( 'change', onChange );
	}

	return {
		get,
		set( next: Value ): void {
			value = next;
			changes.dispatchEvent( new Event( 'change' ) );
		},
		useValue: () => useSyncExternalStore( subscribe, get ),
	};
}
