import { __, sprintf } from '@wordpress/i18n';
import { Message } from './components/message';
import { Waiting } from './components/loaded';
import { StatusBadge } from './components/status-badge';
import { Screen } from './screens/screen';
import { SetStateContext } from './state/context';
import { useAdminState } from './state/use-admin-state';
import { TabLinks } from './tabs/tab-links';

export function App() {
	const { state, error, setState } = useAdminState();
	return (
		<SetStateContext.Provider value={ setState }>
			<div className="lintel-header">
				<div className="lintel-row lintel-header__title">
					<h1>{ __( 'Lintel', 'lintel' ) }</h1>
					{ state && <StatusBadge state={ state } /> }
				</div>
				{ state?.connection === 'connected' &&
					state.status.verified && <TabLinks /> }
			</div>
			<div className="lintel-page lintel-stack">
				<Message
					text={
						error &&
						sprintf(
							/* translators: %s: an error message, as a full sentence. */
							__(
								'Lintel could not load its status and will keep trying. %s',
								'lintel'
							),
							error
						)
					}
				/>
				{ state ? <Screen state={ state } /> : ! error && <Waiting /> }
			</div>
		</SetStateContext.Provider>
	);
}
