import { useState } from '@wordpress/element';
import type { ReactNode } from 'react';
import { BusyButton } from './buttons';
import { TaskDialog } from './dialog';

interface Props {
	action: string;
	question: string;
	task: () => Promise< unknown >;
	variant?: 'tertiary';
	/** What to look at before answering. */
	details?: ReactNode;
	/** What will follow. */
	children: string;
}

// For what cannot be undone.
export function ConfirmButton( {
	action,
	question,
	task,
	variant,
	details,
	children,
}: Props ) {
	const [ asking, setAsking ] = useState( false );
	return (
		<>
			<BusyButton
				isDestructive
				variant={ variant }
				onClick={ () => setAsking( true ) }
			>
				{ action }
			</BusyButton>
			{ asking && (
				<TaskDialog
					isDestructive
					size={ details ? 'medium' : 'small' }
					title={ question }
					action={ action }
					task={ task }
					onClose={ () => setAsking( false ) }
				>
					<p>{ children }</p>
					{ details }
				</TaskDialog>
			) }
		</>
	);
}
