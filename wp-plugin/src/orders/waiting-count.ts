import { useSyncExternalStore } from '@wordpress/element';
import { formatCount } from '../format';

/** The count on the admin menu, which includes/Admin/Page.php prints and this keeps current. */
const bubble = document.querySelector< HTMLElement >(
	'#toplevel_page_lintel .awaiting-mod'
);
const changes = new EventTarget();
let waiting = Number( bubble?.dataset.count ?? 0 );

function subscribe( onChange: () => void ) {
	changes.addEventListener( 'change', onChange );
	return () => changes.removeEventListener( 'change', onChange );
}

export function useWaitingCount(): number {
	return useSyncExternalStore( subscribe, () => waiting );
}

export function setWaitingCount( count: number ): void {
	waiting = count;
	if ( bubble ) {
		// WordPress hides "count-0".
		bubble.className = `awaiting-mod count-${ count }`;
		bubble.textContent = formatCount( count );
	}
	changes.dispatchEvent( new Event( 'change' ) );
}
