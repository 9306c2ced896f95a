import { Button, Card } from '@wordpress/components';
import { useViewportMatch } from '@wordpress/compose';
import type { Filter, View } from '@wordpress/dataviews/wp';
import { useMemo, useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { Message } from '../components/message';
import { Loaded } from '../components/loaded';
import { rank } from '../overview/figures';
import { useRemote, useRoute } from '../state/use-remote';
import type { AuditSummary } from '../types';
import { CallDialog } from './call-dialog';
import { callFields } from './fields';
import { type Call, useCalls } from './records';

const loadTable = () =>
	import( /* webpackChunkName: "data-views" */ './data-views' );

const WIDE = { fields: [ 'detail', 'caller', 'outcome', 'duration', 'time' ] };
const NARROW = { fields: [ 'outcome' ], descriptionField: 'summary' };

export function CallsCard() {
	const table = useRemote( loadTable );
	const [ filters, setFilters ] = useState< Filter[] >( [] );
	const [ opened, setOpened ] = useState< Call >();
	const { page, older } = useCalls( filters );
	const days = useRoute< AuditSummary >( 'audit/summary' ).data?.days;
	const records = page.data?.records;

	const fields = useMemo( () => {
		const names = ( by: 'skills' | 'callers' ) =>
			rank( days ?? [], by ).map( ( { name } ) => name );
		return callFields(
			[
				...names( 'skills' ),
				...( records ?? [] ).map( ( { skill } ) => skill ),
			],
			[
				...names( 'callers' ),
				...( records ?? [] ).map( ( { caller } ) => caller ),
			]
		);
	}, [ days, records ] );
	const columns = useViewportMatch( 'medium' ) ? WIDE : NARROW;
	const view: View = {
		type: 'table',
		titleField: 'skill',
		filters,
		layout: { enableMoving: false, density: 'compact' },
		...columns,
	};
	const filtered = filters.some( ( { value } ) => value !== undefined );

	return (
		<Card className="lintel-table">
			<Message text={ page.error ?? older.error } />
			<Loaded from={ table }>
				{ ( { DataViews } ) => (
					<DataViews
						data={ records ?? [] }
						fields={ fields }
						view={ view }
						onChangeView={ ( next ) =>
							setFilters( next.filters ?? [] )
						}
						getItemId={ ( { seq } ) => String( seq ) }
						onClickItem={ setOpened }
						isLoading={ page.loading }
						defaultLayouts={ { table: {} } }
						paginationInfo={ {
							totalItems: records?.length ?? 0,
							totalPages: 1,
						} }
						empty={
							<p>
								{ filtered
									? __(
											'No calls found with these filters.',
											'lintel'
										)
									: __(
											'No calls yet. Every call from an agent will be listed here.',
											'lintel'
										) }
							</p>
						}
					>
						<div className="lintel-toolbar">
							<DataViews.Filters />
							<Button
								size="compact"
								variant="tertiary"
								isBusy={ page.loading }
								onClick={ page.reload }
							>
								{ __( 'Refresh', 'lintel' ) }
							</Button>
						</div>
						<DataViews.Layout />
					</DataViews>
				) }
			</Loaded>
			{ page.data?.next_cursor && (
				<div className="lintel-table__more">
					<BusyButton
						busy={ older.busy }
						disabled={ page.loading }
						onClick={ () => older.run() }
					>
						{ __( 'Show older calls', 'lintel' ) }
					</BusyButton>
				</div>
			) }
			{ opened && (
				<CallDialog
					call={ opened }
					onClose={ () => setOpened( undefined ) }
				/>
			) }
		</Card>
	);
}
