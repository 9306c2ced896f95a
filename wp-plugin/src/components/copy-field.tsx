import { TextControl } from '@wordpress/components';
import { CopyButton } from './copy-button';
import { CODE, CONTROL } from './form';

export function CopyField( {
	label,
	value,
}: {
	label: string;
	value: string;
} ) {
	return (
		<div className="lintel-field">
			<TextControl
				{ ...CONTROL }
				{ ...CODE }
				label={ label }
				value={ value }
				onChange={ () => {} }
				onFocus={ ( event ) => event.target.select() }
				readOnly
			/>
			<CopyButton text={ value } />
		</div>
	);
}
