import { __ } from '@wordpress/i18n';
import { formatCount } from '../format';
import { useWaitingCount } from '../orders/waiting-count';
import { TABS, useOpenTab } from '.';

// On a phone the row scrolls sideways.
function reveal( link: HTMLElement | null ): void {
	link?.scrollIntoView( { block: 'nearest', inline: 'center' } );
}

export function TabLinks() {
	const open = useOpenTab();
	const waiting = useWaitingCount();
	return (
		<nav className="lintel-tabs" aria-label={ __( 'Lintel', 'lintel' ) }>
			{ TABS.map( ( tab ) => (
				<a
					key={ tab.name }
					href={ `#${ tab.name }` }
					aria-current={ tab === open ? 'page' : undefined }
					ref={ tab === open ? reveal : undefined }
				>
					{ tab.title }
					{ tab.name === 'orders' && waiting > 0 && (
						<span className="lintel-count">
							{ formatCount( waiting ) }
						</span>
					) }
				</a>
			) ) }
		</nav>
	);
}
