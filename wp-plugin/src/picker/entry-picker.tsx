import { ComboboxControl } from '@wordpress/components';
import { useDebouncedInput } from '@wordpress/compose';
import { useCallback } from '@wordpress/element';
import { Message } from '../components/message';
import { CONTROL } from '../components/form';
import { useRemote } from '../state/use-remote';
import type { Collection } from './collections';
import { type Entry, searchEntries } from './entries';

interface Props {
	collection: Collection;
	label: string;
	/** The entry to show as picked. */
	value?: Entry;
	/** The ids not to offer. */
	except?: string[];
	onPick: ( entry: Entry ) => void;
}

export function EntryPicker( {
	collection,
	label,
	value,
	except = [],
	onPick,
}: Props ) {
	const [ typed, setTyped, words ] = useDebouncedInput();
	const {
		data: found = [],
		loading,
		error,
	} = useRemote(
		useCallback(
			() => searchEntries( collection, words.trim() ),
			[ collection, words ]
		)
	);
	const others = found.filter(
		( entry ) =>
			entry.value !== value?.value && ! except.includes( entry.value )
	);
	const options = value ? [ value, ...others ] : others;
	return (
		<div className="lintel-stack">
			<ComboboxControl
				{ ...CONTROL }
				label={ label }
				placeholder={ collection.hint }
				value={ value?.value ?? null }
				options={ options }
				isLoading={ loading || typed !== words }
				allowReset={ false }
				onFilterValueChange={ setTyped }
				onChange={ ( id ) => {
					const picked = options.find(
						( entry ) => entry.value === id
					);
					return picked && onPick( picked );
				} }
			/>
			<Message text={ error } />
		</div>
	);
}
