import { RadioControl } from '@wordpress/components';

interface Props< Value extends string > {
	label: string;
	hideLabelFromVision?: boolean;
	options: Record< Value, { label: string; description: string } >;
	value: Value;
	onChange: ( value: Value ) => void;
}

// Radio buttons that keep the type of their values.
export function Choice< Value extends string >( {
	options,
	value,
	onChange,
	...rest
}: Props< Value > ) {
	const isOption = ( key: string ): key is Value => key in options;
	return (
		<RadioControl
			{ ...rest }
			selected={ value }
			options={ Object.keys( options )
				.filter( isOption )
				.map( ( key ) => ( { value: key, ...options[ key ] } ) ) }
			onChange={ ( key ) => isOption( key ) && onChange( key ) }
		/>
	);
}
