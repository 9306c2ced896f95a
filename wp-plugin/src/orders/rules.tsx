import { SelectControl, TextControl } from '@wordpress/components';
import { __, sprintf } from '@wordpress/i18n';
import { AMOUNT, CONTROL, COUNT } from '../components/form';
import { CATEGORIES, PRODUCTS } from '../picker/collections';
import { CountryList } from '../picker/country-list';
import { EntryList } from '../picker/entry-list';
import { SHOP } from '../shop';
import type { Guardrails } from '../types';
import { type RuleProps, RuleRow } from './rule-row';

type PropsOf< Name extends keyof Guardrails > = RuleProps<
	NonNullable< Guardrails[ Name ] >
>;

const MODES = [
	{ value: 'except', label: __( 'All but these', 'lintel' ) },
	{ value: 'only', label: __( 'Only these', 'lintel' ) },
] as const;

export function AmountRule( props: PropsOf< 'order_amount' > ) {
	/* translators: %s: a currency's code, such as EUR. */
	const label = sprintf( __( 'Up to (%s)', 'lintel' ), SHOP.currency );
	return (
		<RuleRow { ...props } initial={ { max: '', otherwise: 'ask' } }>
			{ ( field ) => (
				<TextControl
					{ ...AMOUNT }
					label={ label }
					{ ...field( 'max' ) }
				/>
			) }
		</RuleRow>
	);
}

// An empty field is NaN, which the form will not send.
export function CountRule( props: PropsOf< 'quantity' > ) {
	return (
		<RuleRow { ...props } initial={ { max: NaN, otherwise: 'ask' } }>
			{ ( field ) => {
				const { value, onChange } = field( 'max' );
				return (
					<TextControl
						{ ...COUNT }
						label={ __( 'Up to', 'lintel' ) }
						value={ Number.isNaN( value ) ? '' : value }
						onChange={ ( max ) => onChange( parseFloat( max ) ) }
					/>
				);
			} }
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
			{ ( field ) => (
				<>
					<SelectControl
						{ ...CONTROL }
						label={ __( 'Allow', 'lintel' ) }
						options={ MODES }
						{ ...field( 'mode' ) }
					/>
					<EntryList
						collection={ PRODUCTS }
						label={ __( 'Add a product', 'lintel' ) }
						{ ...field( 'products' ) }
					/>
					<EntryList
						collection={ CATEGORIES }
						label={ __( 'Add a category', 'lintel' ) }
						{ ...field( 'categories' ) }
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
			{ ( field ) => (
				<CountryList
					label={ __( 'Allow a country', 'lintel' ) }
					{ ...field( 'countries' ) }
				/>
			) }
		</RuleRow>
	);
}
