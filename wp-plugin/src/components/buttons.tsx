import { Button } from '@wordpress/components';
import type { ReactNode } from 'react';
import { useTask } from '../state/use-task';
import { Message } from './message';

interface Props {
	variant?: 'primary' | 'secondary' | 'tertiary';
	type?: 'submit';
	busy?: boolean;
	disabled?: boolean;
	isDestructive?: boolean;
	onClick?: () => void;
	children: ReactNode;
}

// A button that keeps the focus, and takes no second click, while its work runs.
export function BusyButton( {
	variant = 'secondary',
	busy,
	disabled,
	...rest
}: Props ) {
	return (
		<Button
			__next40pxDefaultSize
			accessibleWhenDisabled
			variant={ variant }
			isBusy={ busy }
			disabled={ busy || disabled }
			{ ...rest }
		/>
	);
}

// One that runs a task, and says why if it fails.
export function TaskButton( {
	task,
	...rest
}: Props & { task: () => Promise< unknown > } ) {
	const { run, busy, error } = useTask( task );
	return (
		<>
			<Message text={ error } />
			<BusyButton { ...rest } busy={ busy } onClick={ () => run() } />
		</>
	);
}
