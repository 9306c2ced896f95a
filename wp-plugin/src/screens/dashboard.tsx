import { TabPanel } from '@wordpress/components';
import { __, sprintf } from '@wordpress/i18n';
import { addQueryArgs, getQueryArg } from '@wordpress/url';
import { ErrorNotice } from '../components/error-notice';
import { WooCommerceNotice } from '../components/woocommerce-notice';
import { TABS } from '../tabs';
import type { ConnectedProps } from '../types';

// The open tab is kept in the address, so that it can be linked to and survives a reload.
function rememberTab( tab: string ): void {
	window.history.replaceState(
		null,
		'',
		addQueryArgs( window.location.href, { tab } )
	);
}

export function Dashboard( { state }: ConnectedProps ) {
	const { problem } = state.status;
	const asked = getQueryArg( window.location.href, 'tab' );
	return (
		<>
			{ ! state.woocommerce && <WooCommerceNotice /> }
			<ErrorNotice
				message={
					problem &&
					sprintf(
						/* translators: %s: an error message, as a full sentence. */
						__(
							'The edge’s last request to your shop failed. %s',
							'lintel'
						),
						problem.message
					)
				}
			/>
			<TabPanel
				className="lintel-tabs"
				tabs={ TABS }
				initialTabName={
					TABS.find( ( { name } ) => name === asked )?.name
				}
				onSelect={ rememberTab }
			>
				{ ( { Content } ) => (
					<div className="lintel-stack">
						<Content state={ state } />
					</div>
				) }
			</TabPanel>
		</>
	);
}
