import { Button } from '@wordpress/components';
import { __, sprintf } from '@wordpress/i18n';
import { closeSmall } from '@wordpress/icons';
import type { Entry } from './entries';

export function Chips( {
	entries,
	onRemove,
}: {
	entries: Entry[];
	onRemove: ( value: string ) => void;
} ) {
	return entries.length === 0 ? null : (
		<ul className="lintel-chips">
			{ entries.map( ( { value, label } ) => (
				<li key={ value }>
					<bdi>{ label }</bdi>
					<Button
						size="small"
						icon={ closeSmall }
						label={ sprintf(
							/* translators: %s: the name of a product, category or country. */
							__( 'Remove %s', 'lintel' ),
							label
						) }
						onClick={ () => onRemove( value ) }
					/>
				</li>
			) ) }
		</ul>
	);
}
