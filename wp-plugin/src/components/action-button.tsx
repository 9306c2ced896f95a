import { Button } from '@wordpress/components';
import type { Action } from '../state/api';
import { useAction } from '../state/use-action';
import { ErrorNotice } from './error-notice';

interface Props {
	action: Action;
	disabled?: boolean;
	children: string;
}

export function ActionButton( { action, disabled, children }: Props ) {
	const { run, busy, error } = useAction( action );
	return (
		<>
			<ErrorNotice message={ error } />
			<Button
				__next40pxDefaultSize
				accessibleWhenDisabled
				variant="secondary"
				isBusy={ busy }
				disabled={ busy || disabled }
				onClick={ () => run() }
			>
				{ children }
			</Button>
		</>
	);
}
