import type { Field } from '@wordpress/dataviews/wp';
import { __, _n, sprintf } from '@wordpress/i18n';
import { Badge } from '../components/badge';
import { formatCount, formatDuration, formatTime } from '../format';
import { BUILT_IN, skillTitle } from '../skills/built-in';
import { agentName, lastDays, OUTCOMES, reasonOf } from './names';
import type { Call } from './records';

export function describeSearch( { search }: Call ): string | undefined {
	return (
		search &&
		sprintf(
			/* translators: 1: search words. 2: a number of products. */
			_n(
				'“%1$s”, %2$s result',
				'“%1$s”, %2$s results',
				search.found,
				'lintel'
			),
			search.words,
			formatCount( search.found )
		)
	);
}

function filterBy(
	elements: { value: string; label: string }[]
): Partial< Field< Call > > {
	return { elements, filterBy: { operators: [ 'is' ], isPrimary: true } };
}

function named( names: Iterable< string >, title: ( name: string ) => string ) {
	return Array.from( new Set( names ), ( value ) => ( {
		value,
		label: title( value ),
	} ) ).filter( ( { value } ) => value );
}

// The log's columns. `skills` and `callers` are the names that the filters offer.
export function callFields(
	skills: string[],
	callers: string[]
): Field< Call >[] {
	const fields: Field< Call >[] = [
		{
			id: 'skill',
			label: __( 'Skill', 'lintel' ),
			render: ( { item } ) => (
				<bdi className="lintel-cell">{ skillTitle( item.skill ) }</bdi>
			),
			...filterBy(
				named( [ ...BUILT_IN.keys(), ...skills ], skillTitle )
			),
		},
		{
			id: 'detail',
			label: __( 'Detail', 'lintel' ),
			render: ( { item } ) => (
				<bdi className="lintel-cell">
					{ describeSearch( item ) ?? reasonOf( item.code ) }
				</bdi>
			),
		},
		{
			id: 'caller',
			label: __( 'Agent', 'lintel' ),
			render: ( { item } ) => (
				<bdi className="lintel-cell">{ agentName( item.caller ) }</bdi>
			),
			...filterBy( named( callers, agentName ) ),
		},
		{
			id: 'outcome',
			label: __( 'Outcome', 'lintel' ),
			render: ( { item } ) => <Badge { ...OUTCOMES[ item.outcome ] } />,
			...filterBy(
				Object.entries( OUTCOMES ).map( ( [ value, { label } ] ) => ( {
					value,
					label,
				} ) )
			),
		},
		{
			id: 'summary',
			label: __( 'Summary', 'lintel' ),
			render: ( { item } ) =>
				[
					describeSearch( item ),
					agentName( item.caller ),
					formatTime( item.time ),
				].map( ( line, index ) => (
					<bdi key={ index } className="lintel-cell">
						{ line }
					</bdi>
				) ),
		},
		{
			id: 'duration',
			label: __( 'Took', 'lintel' ),
			render: ( { item } ) => formatDuration( item.duration_ms ),
		},
		{
			id: 'time',
			label: __( 'Time', 'lintel' ),
			render: ( { item } ) => formatTime( item.time ),
			...filterBy( [ 1, 7, 30 ].map( lastDays ) ),
		},
	];
	return fields.map( ( field ) => ( {
		filterBy: false,
		enableSorting: false,
		enableHiding: false,
		...field,
	} ) );
}
