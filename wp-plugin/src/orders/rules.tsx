import {
	ComboboxControl,
	SelectControl,
	TextControl,
} from '@wordpress/components';
import { __, sprintf } from '@wordpress/i18n';
import { CONTROL } from '../components/form';
import { Chips } from '../picker/chips';
import { CATEGORIES, PRODUCTS } from '../picker/collections';
import { EntryList } from '../picker/entry-list';
import { SHOP } from '../shop';
import type { Guardrails } from '../types';
import { type RuleProps, RuleRow } from './rule-row';

type PropsOf< Name extends keyof Guardrails > = RuleProps<
	NonNullable< Guardrails[ Name ] >
>;

export const COUNTRIES = Object.entries( SHOP.countries ).map(
	( [ value, label ] ) => ( { value, label } )
);

const MODES = [
	{ value: 'except', label: __( 'All but these', 'lintel' ) },
	{ value: 'only', label: __( 'Only these', 'lintel' ) },
] as const;

export function AmountRule( props: PropsOf< 'order_amount' > ) {
	/* translators: %s: a currency's code, such as EUR. */
	const label = sprintf( __( 'Up to (%s)', 'lintel' ), SHOP.currency );
	return (
		<RuleRow { ...props } initial={ { max: '', otherwise: 'ask' } }>
			{ ( rule ) => (
				<TextControl
					{ ...CONTROL }
					required
					type="number"
					min={ 0 }
					step="any"
					label={ label }
					value={ rule.max }
					onChange={ ( max ) => props.onChange( { ...rule, max } ) }
				/>
			) }
		</RuleRow>
	);
}

// An empty field is NaN, which the form will not send.
export function CountRule( props: PropsOf< 'quantity' > ) {
	return (
		<RuleRow { ...props } initial={ { max: NaN, otherwise: 'ask' } }>
			{ ( rule ) => (
				<TextControl
					{ ...CONTROL }
					required
					type="number"
					min={ 0 }
					label={ __( 'Up to', 'lintel' ) }
					value={ Number.isNaN( rule.max ) ? '' : rule.max }
					onChange={ ( max ) =>
						props.onChange( { ...rule, max: parseFloat( max ) } )
					}
				/>
			) }
		</RuleRow>
	);
}

export function ProductsRule( props: PropsOf< 'products' > ) {
	return (
		<RuleRow
			{ ...props }
			initial={ {
				mode: 'except',
				products: [],
				categories: [],
				otherwise: 'ask',
			} }
		>
			{ ( rule ) => (
				<>
					<SelectControl
						{ ...CONTROL }
						label={ __( 'Allow', 'lintel' ) }
						options={ MODES }
						value={ rule.mode }
						onChange={ ( mode ) =>
							props.onChange( { ...rule, mode } )
						}
					/>
					<EntryList
						collection={ PRODUCTS }
						label={ __( 'Add a product', 'lintel' ) }
						ids={ rule.products }
						onChange={ ( products ) =>
							props.onChange( { ...rule, products } )
						}
					/>
					<EntryList
						collection={ CATEGORIES }
						label={ __( 'Add a category', 'lintel' ) }
						ids={ rule.categories }
						onChange={ ( categories ) =>
							props.onChange( { ...rule, categories } )
						}
					/>
				</>
			) }
		</RuleRow>
	);
}

export function DestinationRule( props: PropsOf< 'destination' > ) {
	return (
		<RuleRow
			{ ...props }
			initial={ { countries: [ SHOP.country ], otherwise: 'ask' } }
		>
			{ ( { countries, otherwise } ) => (
				<div className="lintel-stack is-tight">
					<ComboboxControl
						{ ...CONTROL }
						label={ __( 'Allow a country', 'lintel' ) }
						value={ null }
						allowReset={ false }
						options={ COUNTRIES.filter(
							( { value } ) => ! countries.includes( value )
						) }
						onChange={ ( code ) =>
							code &&
							props.onChange( {
								countries: [ ...countries, code ],
								otherwise,
							} )
						}
					/>
					<Chips
						entries={ countries.map( ( value ) => ( {
							value,
							label: SHOP.countries[ value ] ?? value,
						} ) ) }
						onRemove={ ( code ) =>
							props.onChange( {
								countries: countries.filter(
									( other ) => other !== code
								),
								otherwise,
							} )
						}
					/>
				</div>
			) }
		</RuleRow>
	);
}
