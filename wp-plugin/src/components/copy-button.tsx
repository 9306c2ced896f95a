import { speak } from '@wordpress/a11y';
import { Button } from '@wordpress/components';
import { useCopyToClipboard, useDebounce } from '@wordpress/compose';
import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';

const CONFIRMATION_MS = 3000;

export function CopyButton( { text }: { text: string } ) {
	const [ copied, setCopied ] = useState( false );
	const setCopiedLater = useDebounce( setCopied, CONFIRMATION_MS );
	const ref = useCopyToClipboard< HTMLButtonElement >( text, () => {
		setCopied( true );
		setCopiedLater( false );
		speak( __( 'Copied to the clipboard.', 'lintel' ) );
	} );
	return (
		<Button __next40pxDefaultSize variant="secondary" ref={ ref }>
			{ copied ? __( 'Copied', 'lintel' ) : __( 'Copy', 'lintel' ) }
		</Button>
	);
}
