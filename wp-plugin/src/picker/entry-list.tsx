import { useCallback } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { Message } from '../components/message';
import { useRemote } from '../state/use-remote';
import { Chips } from './chips';
import type { Collection } from './collections';
import { findEntries } from './entries';
import { EntryPicker } from './entry-picker';

interface Props {
	collection: Collection;
	label: string;
	value: string[];
	onChange: ( ids: string[] ) => void;
}

// A set of products or categories, to add to and take from.
export function EntryList( {
	collection,
	label,
	value: ids,
	onChange,
}: Props ) {
	const joined = ids.join();
	const {
		data: found = [],
		loading,
		error,
	} = useRemote(
		useCallback(
			() =>
				findEntries(
					collection,
					joined.split( ',' ).filter( Boolean )
				),
			[ collection, joined ]
		)
	);
	const names = new Map(
		found.map( ( entry ) => [ entry.value, entry.label ] )
	);
	const unnamed = ( id: string ) =>
		loading || error
			? `#${ id }`
			: sprintf(
					/* translators: %s: the id of a product or category. */
					__( '#%s (deleted)', 'lintel' ),
					id
				);
	return (
		<div className="lintel-stack is-tight">
			<EntryPicker
				collection={ collection }
				label={ label }
				except={ ids }
				onPick={ ( { value } ) => onChange( [ ...ids, value ] ) }
			/>
			<Message text={ error } />
			<Chips
				entries={ ids.map( ( id ) => ( {
					value: id,
					label: names.get( id ) ?? unnamed( id ),
				} ) ) }
				onRemove={ ( id ) =>
					onChange( ids.filter( ( other ) => other !== id ) )
				}
			/>
		</div>
	);
}
