import type { ReactNode } from 'react';

// Labelled values. A row without a value is left out.
export function Facts( {
	rows,
}: {
	rows: [ label: string, value: ReactNode ][];
} ) {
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
