import { ComboboxControl } from '@wordpress/components';
import { useDebouncedInput } from '@wordpress/compose';
import { useCallback } from '@wordpress/element';
import { ErrorNotice } from '../components/error-notice';
import type { Collection } from './collections';
import { searchEntries } from './entries';
import { useEntries } from './use-entries';

interface Props {
	collection: Collection;
	chosen: string[];
	onPick: ( id: string ) => void;
}

export function EntryPicker( { collection, chosen, onPick }: Props ) {
	const [ typed, setTyped, words ] = useDebouncedInput();
	const { entries, loading, error } = useEntries(
		useCallback(
			() => searchEntries( collection, words.trim() ),
			[ collection, words ]
		)
	);
	return (
		<>
			<ComboboxControl
				__next40pxDefaultSize
				__nextHasNoMarginBottom
				label={ collection.text.search }
				placeholder={ collection.text.hint }
				value={ null }
				options={ entries.filter(
					( { value } ) => ! chosen.includes( value )
				) }
				isLoading={ loading || typed !== words }
				allowReset={ false }
				onFilterValueChange={ setTyped }
				onChange={ ( id ) => id && onPick( id ) }
			/>
			<ErrorNotice message={ error } />
		</>
	);
}
