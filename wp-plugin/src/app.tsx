import { Spinner } from '@wordpress/components';
import { __, sprintf } from '@wordpress/i18n';
import { ErrorNotice } from './components/error-notice';
import { StatusBadge } from './components/status-badge';
import { Screen } from './screens/screen';
import { SetStateContext } from './state/context';
import { useAdminState } from './state/use-admin-state';

export function App() {
	const { state, error, setState } = useAdminState();
	return (
		<SetStateContext.Provider value={ setState }>
			<div className="lintel-header">
				<div className="lintel-row">
					<h1>{ __( 'Lintel', 'lintel' ) }</h1>
					{ state && <StatusBadge state={ state } /> }
				</div>
				<p className="lintel-muted">
					{ __(
						'Let AI agents search your shop and check its stock.',
						'lintel'
					) }
				</p>
			</div>
			<div className="lintel-stack">
				<ErrorNotice
					message={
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
				{ state && <Screen state={ state } /> }
				{ ! state && ! error && (
					<p className="lintel-row lintel-muted" role="status">
						<Spinner />
						{ __( 'Loading…', 'lintel' ) }
					</p>
				) }
			</div>
		</SetStateContext.Provider>
	);
}
