import { __, sprintf } from '@wordpress/i18n';
import { formatCount, formatDay } from '../format';
import type { AuditDay } from '../types';
import { allCalls, unanswered } from './figures';

const ANSWERED = __( 'Answered', 'lintel' );
const UNANSWERED = __( 'Refused or failed', 'lintel' );

// The least round number that holds the tallest bar and halves evenly.
function ceilingOf( tallest: number ): number {
	const unit = 10 ** Math.floor( Math.log10( Math.max( tallest, 1 ) ) );
	return Math.max(
		2,
		( [ 1, 2, 3, 4, 6, 8 ].find(
			( step ) => step * unit >= tallest && ( step * unit ) % 2 === 0
		) ?? 10 ) * unit
	);
}

function Bar( {
	day,
	index,
	ceiling,
}: {
	day: AuditDay;
	index: number;
	ceiling: number;
} ) {
	const [ all, failed ] = [ allCalls( day ), unanswered( day ) ];
	const column = { x: index + 0.15, width: 0.7 };
	return (
		<g>
			<title>
				{ sprintf(
					/* translators: 1: a day. 2, 3: numbers of calls. */
					__(
						'%1$s: %2$s answered, %3$s refused or failed',
						'lintel'
					),
					formatDay( day.day ),
					formatCount( all - failed ),
					formatCount( failed )
				) }
			</title>
			<rect
				className="lintel-chart__day"
				x={ index }
				width={ 1 }
				height={ ceiling }
			/>
			<rect
				{ ...column }
				className="is-unanswered"
				y={ ceiling - all }
				height={ failed }
			/>
			<rect
				{ ...column }
				className="is-answered"
				y={ ceiling - all + failed }
				height={ all - failed }
			/>
		</g>
	);
}

// Screen readers get the table in place of the picture.
export function CallsChart( { days }: { days: AuditDay[] } ) {
	const ceiling = ceilingOf( Math.max( ...days.map( allCalls ) ) );
	const labelled = [
		days[ 0 ],
		days[ Math.floor( days.length / 2 ) ],
		days.at( -1 ),
	];
	return (
		<>
			<div className="lintel-chart" aria-hidden="true">
				<div className="lintel-chart__scale">
					{ [ ceiling, ceiling / 2, 0 ].map( ( value ) => (
						<span key={ value }>{ formatCount( value ) }</span>
					) ) }
				</div>
				<svg
					viewBox={ `0 0 ${ days.length } ${ ceiling }` }
					preserveAspectRatio="none"
				>
					{ [ 0, ceiling / 2, ceiling ].map( ( y ) => (
						<line key={ y } x2={ days.length } y1={ y } y2={ y } />
					) ) }
					{ days.map( ( day, index ) => (
						<Bar
							key={ day.day }
							day={ day }
							index={ index }
							ceiling={ ceiling }
						/>
					) ) }
				</svg>
				<div className="lintel-chart__days">
					{ labelled.map( ( day, index ) => (
						<span key={ index }>
							{ day && formatDay( day.day ) }
						</span>
					) ) }
				</div>
			</div>
			<div className="screen-reader-text">
				<table>
					<thead>
						<tr>
							<th scope="col">{ __( 'Day', 'lintel' ) }</th>
							<th scope="col">{ ANSWERED }</th>
							<th scope="col">{ UNANSWERED }</th>
						</tr>
					</thead>
					<tbody>
						{ days.map( ( day ) => (
							<tr key={ day.day }>
								<th scope="row">{ formatDay( day.day ) }</th>
								<td>
									{ formatCount(
										allCalls( day ) - unanswered( day )
									) }
								</td>
								<td>{ formatCount( unanswered( day ) ) }</td>
							</tr>
						) ) }
					</tbody>
				</table>
			</div>
		</>
	);
}

export function ChartLegend() {
	return (
		<p className="lintel-legend" aria-hidden="true">
			<span className="is-answered">{ ANSWERED }</span>
			<span className="is-unanswered">{ UNANSWERED }</span>
		</p>
	);
}
