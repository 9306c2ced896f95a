import { Notice } from '@wordpress/components';
import type { ComponentProps } from 'react';

type Props = Pick< ComponentProps< typeof Notice >, 'status' | 'actions' > & {
	text: string | undefined;
};

// An error unless it says otherwise, and nothing without a text.
export function Message( { text, status = 'error', actions }: Props ) {
	return text ? (
		<Notice status={ status } isDismissible={ false } actions={ actions }>
			{ text }
		</Notice>
	) : null;
}
