import { formatCount } from '../format';
import { createStore } from '../state/store';

/** The count on the admin menu, which includes/Admin/Page.php prints and this keeps current. */
const bubble = document.querySelector< HTMLElement >(
	'#toplevel_page_lintel .awaiting-mod'
);
const waiting = createStore( Number( bubble?.dataset.count ?? 0 ) );

export const useWaitingCount = waiting.useValue;

export function setWaitingCount( count: number ): void {
	waiting.set( count );
	if ( bubble ) {
		// WordPress hides "count-0".
		bubble.className = `awaiting-mod count-${ count }`;
		bubble.textContent = formatCount( count );
	}
}
