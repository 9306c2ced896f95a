import { SelectControl } from '@wordpress/components';
import { useCallback, useState } from '@wordpress/element';
import { __, _n, sprintf } from '@wordpress/i18n';
import { ClosedNotice } from '../components/closed-notice';
import { Message } from '../components/message';
import { Loaded } from '../components/loaded';
import { lastDays } from '../activity/names';
import { formatCount } from '../format';
import { useWaitingCount } from '../orders/waiting-count';
import { Report } from '../overview/report';
import { get } from '../state/api';
import { useRemote } from '../state/use-remote';
import type { AuditSummary, ConnectedProps, Sales } from '../types';

const PERIODS = [ 7, 30, 90 ].map( lastDays );

export function OverviewTab( {
	state: { status, woocommerce },
}: ConnectedProps ) {
	const [ days, setDays ] = useState( '30' );
	const waiting = useWaitingCount();
	const figures = useRemote(
		useCallback(
			() =>
				Promise.all( [
					get< AuditSummary >( `audit/summary?days=${ days }` ),
					woocommerce
						? get< Sales >( `sales?days=${ days }` )
						: undefined,
				] ),
			[ days, woocommerce ]
		)
	);

	return (
		<>
			<ClosedNotice status={ status } />
			{ waiting > 0 && (
				<Message
					status="info"
					action={ {
						label: __( 'Review', 'lintel' ),
						url: '#orders',
					} }
					text={ sprintf(
						/* translators: %s: a number of requests. */
						_n(
							'%s request is waiting for your approval.',
							'%s requests are waiting for your approval.',
							waiting,
							'lintel'
						),
						formatCount( waiting )
					) }
				/>
			) }
			<div className="lintel-toolbar">
				<h2>{ __( 'What agents did in your shop', 'lintel' ) }</h2>
				<SelectControl
					__nextHasNoMarginBottom
					size="compact"
					hideLabelFromVision
					label={ __( 'Period', 'lintel' ) }
					options={ PERIODS }
					value={ days }
					onChange={ setDays }
				/>
			</div>
			<div className="lintel-stack" aria-busy={ figures.loading }>
				<Loaded from={ figures }>
					{ ( [ summary, sales ] ) => (
						<Report summary={ summary } sales={ sales } />
					) }
				</Loaded>
			</div>
		</>
	);
}
