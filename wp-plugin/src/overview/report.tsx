import { Button } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { agentName } from '../activity/names';
import { Section } from '../components/section';
import type { AuditSummary, Sales, TopSearches } from '../types';
import { CallsChart, ChartLegend } from './calls-chart';
import { allCalls, rank, sum } from './figures';
import { Ranking } from './ranking';
import { Tiles } from './tiles';

function asRows( searches: TopSearches[ 'frequent' ] ) {
	return searches.map( ( { words, count } ) => ( { name: words, count } ) );
}

export function Report( {
	summary: { days, searches },
	sales,
}: {
	summary: AuditSummary;
	sales?: Sales;
} ) {
	return (
		<>
			<Tiles days={ days } sales={ sales } />
			{ sum( days, allCalls ) > 0 ? (
				<Section
					title={ __( 'Calls per day (UTC)', 'lintel' ) }
					aside={ <ChartLegend /> }
				>
					<CallsChart days={ days } />
				</Section>
			) : (
				<Section
					title={ __( 'No calls in this period', 'lintel' ) }
					description={ __(
						'Add your shop to an assistant and ask for something that you sell. Its calls will show here.',
						'lintel'
					) }
				>
					<Button
						__next40pxDefaultSize
						variant="primary"
						href="#setup"
					>
						{ __( 'Add your shop to an assistant', 'lintel' ) }
					</Button>
				</Section>
			) }
			<div className="lintel-columns">
				<Ranking
					title={ __( 'Busiest agents', 'lintel' ) }
					description={ __(
						'By the names that they give.',
						'lintel'
					) }
					empty={ __( 'No agent has called.', 'lintel' ) }
					rows={ rank( days, 'callers' ).map( ( row ) => ( {
						...row,
						name: agentName( row.name ),
					} ) ) }
				/>
				<Ranking
					title={ __( 'Top searches', 'lintel' ) }
					description={ __(
						'What shoppers ask for most.',
						'lintel'
					) }
					empty={ __( 'No searches.', 'lintel' ) }
					rows={ asRows( searches.frequent ) }
				/>
				<Ranking
					title={ __( 'Searches that found nothing', 'lintel' ) }
					description={ __(
						'Products to stock, or words to add.',
						'lintel'
					) }
					empty={ __( 'No search came up empty.', 'lintel' ) }
					rows={ asRows( searches.unanswered ) }
				/>
			</div>
		</>
	);
}
