import type { ReactNode } from 'react';

export type Row = [ label: string, value: ReactNode ];

// Labelled values. A row without a value is left out.
export function Facts( { rows }: { rows: Row[] } ) {
	return (
		<dl className="lintel-facts">
			{ rows.map( ( [ label, value ], index ) =>
				value ? (
					<div key={ index }>
						<dt>{ label }</dt>
						<dd>
							<bdi>{ value }</bdi>
						</dd>
					</div>
				) : null
			) }
		</dl>
	);
}
