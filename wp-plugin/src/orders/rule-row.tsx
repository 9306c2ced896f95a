import { CheckboxControl, SelectControl } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import type { ReactNode } from 'react';
import { CONTROL } from '../components/form';
import { type Fields, fieldsOf } from '../state/fields';
import type { RuleName } from '../types';
import { RULE_NAMES } from './names';

const OTHERWISE = [
	{ value: 'ask', label: __( 'Ask me', 'lintel' ) },
	{ value: 'reject', label: __( 'Reject it', 'lintel' ) },
] as const;

export interface RuleProps< Rule > {
	name: RuleName;
	help: string;
	/** Null while it is not applied. */
	value: Rule | null;
	onChange: ( rule: Rule | null ) => void;
}

interface Props< Rule > extends RuleProps< Rule > {
	/** What it starts as when it is switched on. */
	initial: Rule;
	children: ( field: Fields< Rule > ) => ReactNode;
}

// One guardrail: whether it applies, its limit, and what becomes of an order outside it.
export function RuleRow< Rule extends { otherwise: 'ask' | 'reject' } >( {
	name,
	help,
	value: rule,
	initial,
	onChange,
	children,
}: Props< Rule > ) {
	return (
		<div
			className="lintel-rule"
			role="group"
			aria-label={ RULE_NAMES[ name ] }
		>
			<CheckboxControl
				__nextHasNoMarginBottom
				label={ RULE_NAMES[ name ] }
				help={ help }
				checked={ rule !== null }
				onChange={ ( on ) => onChange( on ? initial : null ) }
			/>
			{ rule ? (
				<>
					<div className="lintel-stack">
						{ children( fieldsOf( rule, onChange ) ) }
					</div>
					<SelectControl
						{ ...CONTROL }
						label={ __( 'Otherwise', 'lintel' ) }
						options={ OTHERWISE }
						value={ rule.otherwise }
						onChange={ ( otherwise ) =>
							onChange( { ...rule, otherwise } )
						}
					/>
				</>
			) : (
				<p className="lintel-muted">{ __( 'No limit', 'lintel' ) }</p>
			) }
		</div>
	);
}
