/** Gives a control one field of a record to show and to change. */
export type Fields< Values > = < Name extends keyof Values >(
	name: Name
) => {
	value: Values[ Name ];
	onChange: ( value: Values[ Name ] ) => void;
};

export function fieldsOf< Values >(
	values: Values,
	onChange: ( values: Values ) => void
): Fields< Values > {
	return ( name ) => ( {
		value: values[ name ],
		onChange: ( value ) => onChange( { ...values, [ name ]: value } ),
	} );
}
