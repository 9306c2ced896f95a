import { ErrorNotice } from '../components/error-notice';
import { Section } from '../components/section';
import { useSetting } from '../state/use-setting';
import type { ConnectedProps } from '../types';
import type { Collection } from './collections';
import { EntryList } from './entry-list';
import { EntryPicker } from './entry-picker';

export function ExclusionCard( {
	state,
	collection,
}: ConnectedProps & { collection: Collection } ) {
	const { value: ids, save, error } = useSetting( state, collection.setting );
	const { title, description, empty } = collection.text;
	return (
		<Section title={ title } description={ description }>
			<EntryPicker
				collection={ collection }
				chosen={ ids }
				onPick={ ( id ) => save( [ ...ids, id ] ) }
			/>
			<ErrorNotice message={ error } />
			{ ids.length === 0 ? (
				<p className="lintel-muted">{ empty }</p>
			) : (
				<EntryList
					collection={ collection }
					ids={ ids }
					onRemove={ ( id ) =>
						save( ids.filter( ( other ) => other !== id ) )
					}
				/>
			) }
		</Section>
	);
}
