import { Card } from '@wordpress/components';
import { __, sprintf } from '@wordpress/i18n';
import { formatCount, formatMoney } from '../format';
import type { AuditDay, Sales } from '../types';
import { allCalls, rank, salesBy, sum, unanswered } from './figures';

function Tile( {
	label,
	value,
	note,
}: Record< 'label' | 'value' | 'note', string > ) {
	return (
		<div>
			<dt>{ label }</dt>
			<dd className="lintel-tiles__value">{ value }</dd>
			<dd className="lintel-muted">{ note }</dd>
		</div>
	);
}

function SalesTiles( { sales }: { sales: Sales } ) {
	const [ link, mandate ] = [
		salesBy( sales, 'link' ),
		salesBy( sales, 'mandate' ),
	];
	return (
		<>
			<Tile
				label={ __( 'Orders', 'lintel' ) }
				value={ formatCount( link.orders + mandate.orders ) }
				note={ sprintf(
					/* translators: 1, 2: numbers of orders. */
					__( '%1$s by checkout link, %2$s direct', 'lintel' ),
					formatCount( link.orders ),
					formatCount( mandate.orders )
				) }
			/>
			<Tile
				label={ __( 'Revenue', 'lintel' ) }
				value={ formatMoney(
					link.revenue + mandate.revenue,
					sales.currency
				) }
				note={ __( 'Paid, less refunds', 'lintel' ) }
			/>
		</>
	);
}

export function Tiles( { days, sales }: { days: AuditDay[]; sales?: Sales } ) {
	const searches = rank( days, 'skills' ).find(
		( { name } ) => name === 'browse_catalog'
	);
	return (
		<Card>
			<dl className="lintel-tiles">
				<Tile
					label={ __( 'Calls', 'lintel' ) }
					value={ formatCount( sum( days, allCalls ) ) }
					note={ sprintf(
						/* translators: %s: a number of calls. */
						__( 'Refused or failed: %s', 'lintel' ),
						formatCount( sum( days, unanswered ) )
					) }
				/>
				<Tile
					label={ __( 'Searches', 'lintel' ) }
					value={ formatCount( searches?.count ?? 0 ) }
					note={ __( 'Of your catalog', 'lintel' ) }
				/>
				{ sales && <SalesTiles sales={ sales } /> }
			</dl>
		</Card>
	);
}
