import { Button, Notice } from '@wordpress/components';
import type { ComponentProps } from 'react';

interface Props {
	text: string | undefined;
	status?: ComponentProps< typeof Notice >[ 'status' ];
	/** What to do next. */
	action?: { label: string; url?: string; onClick?: () => void };
}

// An error unless it says otherwise, and nothing without a text.
export function Message( { text, status = 'error', action }: Props ) {
	return text ? (
		<Notice
			status={ status }
			isDismissible={ false }
			spokenMessage={ text }
		>
			{ text }{ ' ' }
			{ action &&
				( action.url ? (
					<a href={ action.url }>{ action.label }</a>
				) : (
					<Button variant="link" onClick={ action.onClick }>
						{ action.label }
					</Button>
				) ) }
		</Notice>
	) : null;
}
