import { Button } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { Section } from '../components/section';
import type { AuditSummary, Sales } from '../types';
import { CallsChart, ChartLegend } from './calls-chart';
import { allCalls, sum } from './figures';
import { Rankings } from './rankings';
import { Tiles } from './tiles';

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
			<Rankings days={ days } searches={ searches } />
		</>
	);
}
