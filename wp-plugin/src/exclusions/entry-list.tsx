import { Button } from '@wordpress/components';
import { useCallback } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { ErrorNotice } from '../components/error-notice';
import type { Collection } from './collections';
import { findEntries } from './entries';
import { useEntries } from './use-entries';

interface Props {
	collection: Collection;
	ids: string[];
	onRemove: ( id: string ) => void;
}

export function EntryList( { collection, ids, onRemove }: Props ) {
	// Every poll brings a new array, so names are fetched only when its contents change.
	const joined = ids.join();
	const { entries, loading, error } = useEntries(
		useCallback(
			() => findEntries( collection, joined.split( ',' ) ),
			[ collection, joined ]
		)
	);
	const labels = new Map(
		entries.map( ( { value, label } ) => [ value, label ] )
	);

	function unnamed( id: string ): string {
		if ( error ) {
			return `#${ id }`;
		}
		return loading
			? __( 'Loading…', 'lintel' )
			: sprintf(
					/* translators: %s: the id of a product or category. */
					__( '#%s (deleted)', 'lintel' ),
					id
				);
	}

	return (
		<>
			<ErrorNotice message={ error } />
			<ul className="lintel-list">
				{ ids.map( ( id ) => {
					const name = labels.get( id ) ?? unnamed( id );
					return (
						<li key={ id }>
							<bdi>{ name }</bdi>
							<Button
								size="compact"
								variant="tertiary"
								aria-label={ sprintf(
									/* translators: %s: the name of a product or category. */
									__( 'Stop excluding %s', 'lintel' ),
									name
								) }
								onClick={ () => onRemove( id ) }
							>
								{ __( 'Stop excluding', 'lintel' ) }
							</Button>
						</li>
					);
				} ) }
			</ul>
		</>
	);
}
