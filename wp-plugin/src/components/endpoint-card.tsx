import { TextControl } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { CopyButton } from './copy-button';
import { Section } from './section';

export function EndpointCard( { url }: { url: string } ) {
	return (
		<Section
			title={ __( 'Your shop’s address for agents', 'lintel' ) }
			description={ __(
				'Your site publishes this address for agents to find. You can also add it yourself to any assistant that takes MCP servers.',
				'lintel'
			) }
		>
			<div className="lintel-field">
				<TextControl
					__next40pxDefaultSize
					__nextHasNoMarginBottom
					label={ __( 'MCP endpoint', 'lintel' ) }
					value={ url }
					onChange={ () => {} }
					onFocus={ ( event ) => event.target.select() }
					dir="ltr"
					readOnly
				/>
				<CopyButton text={ url } />
			</div>
		</Section>
	);
}
