import { ComboboxControl } from '@wordpress/components';
import { CONTROL } from '../components/form';
import { COUNTRIES, SHOP } from '../shop';
import { Chips } from './chips';

interface Props {
	label: string;
	value: string[];
	onChange: ( codes: string[] ) => void;
}

// A set of the countries that the shop sells to, to add to and take from.
export function CountryList( { label, value: codes, onChange }: Props ) {
	return (
		<div className="lintel-stack is-tight">
			<ComboboxControl
				{ ...CONTROL }
				label={ label }
				value={ null }
				allowReset={ false }
				options={ COUNTRIES.filter(
					( { value } ) => ! codes.includes( value )
				) }
				onChange={ ( code ) => code && onChange( [ ...codes, code ] ) }
			/>
			<Chips
				entries={ codes.map( ( value ) => ( {
					value,
					label: SHOP.countries[ value ] ?? value,
				} ) ) }
				onRemove={ ( code ) =>
					onChange( codes.filter( ( other ) => other !== code ) )
				}
			/>
		</div>
	);
}
