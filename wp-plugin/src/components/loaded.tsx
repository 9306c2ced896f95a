import { Spinner } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import type { ReactNode } from 'react';
import type { Remote } from '../state/use-remote';
import { Message } from './message';

export function Waiting( {
	children = __( 'Loading…', 'lintel' ),
}: {
	children?: string;
} ) {
	return (
		<p className="lintel-row lintel-muted" role="status">
			<Spinner />
			{ children }
		</p>
	);
}

export function Empty( { children }: { children: ReactNode } ) {
	return <p className="lintel-empty">{ children }</p>;
}

interface Props< Data > {
	from: Remote< Data >;
	children: ( data: Data ) => ReactNode;
}

// The loading and error states of anything that is fetched.
export function Loaded< Data >( {
	from: { data, error, reload },
	children,
}: Props< Data > ) {
	return (
		<>
			<Message
				text={ error }
				action={ {
					label: __( 'Try again', 'lintel' ),
					onClick: reload,
				} }
			/>
			{ data === undefined ? ! error && <Waiting /> : children( data ) }
		</>
	);
}
