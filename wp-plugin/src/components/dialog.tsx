import { Modal } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import type { ReactNode } from 'react';
import { useTask } from '../state/use-task';
import { BusyButton } from './buttons';
import { Message } from './message';
import { Form } from './form';

interface Props {
	title: string;
	size?: 'small' | 'medium' | 'large';
	onClose: () => void;
	children: ReactNode;
}

// A stray click outside does not close it, as it may hold typing or a secret.
export function Dialog( { title, size = 'medium', onClose, children }: Props ) {
	return (
		<Modal
			className="lintel-dialog"
			title={ title }
			size={ size }
			onRequestClose={ onClose }
			shouldCloseOnClickOutside={ false }
		>
			<div className="lintel-stack">{ children }</div>
		</Modal>
	);
}

interface TaskProps extends Props {
	action: string;
	isDestructive?: boolean;
	task: () => Promise< unknown >;
}

// A form or a question. It closes when its task succeeds, and otherwise says why not.
export function TaskDialog( {
	action,
	isDestructive,
	task,
	children,
	...dialog
}: TaskProps ) {
	const { run, busy, error } = useTask( () => task().then( dialog.onClose ) );
	return (
		<Dialog { ...dialog }>
			<Form className="lintel-stack" onSubmit={ run }>
				{ children }
				<div className="lintel-stack lintel-dialog__foot">
					<Message text={ error } />
					<div className="lintel-actions is-end">
						<BusyButton
							variant="tertiary"
							onClick={ dialog.onClose }
						>
							{ __( 'Cancel', 'lintel' ) }
						</BusyButton>
						<BusyButton
							variant="primary"
							type="submit"
							isDestructive={ isDestructive }
							busy={ busy }
						>
							{ action }
						</BusyButton>
					</div>
				</div>
			</Form>
		</Dialog>
	);
}
