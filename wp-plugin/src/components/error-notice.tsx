import { Notice } from '@wordpress/components';

export function ErrorNotice( { message }: { message: string | undefined } ) {
	if ( ! message ) {
		return null;
	}
	return (
		<Notice status="error" isDismissible={ false }>
			{ message }
		</Notice>
	);
}
