import { useSyncExternalStore } from '@wordpress/element';

function subscribe( onChange: () => void ) {
	window.addEventListener( 'hashchange', onChange );
	return () => window.removeEventListener( 'hashchange', onChange );
}

// The address's fragment, without its "#".
export function useHash(): string {
	return useSyncExternalStore( subscribe, () =>
		window.location.hash.slice( 1 )
	);
}
