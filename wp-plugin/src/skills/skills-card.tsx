import { Button } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { Dialog } from '../components/dialog';
import { Section } from '../components/section';
import { isTriable, type Triable } from '../try/trials';
import { TryPanel } from '../try/try-panel';
import type { ConnectedProps } from '../types';
import { BUILT_IN, skillTitle } from './built-in';
import { SkillRow } from './skill-row';

const ORDER = [ ...BUILT_IN.keys() ];

function tryTitle( id: string ): string {
	/* translators: %s: the name of a skill, such as "Search the catalog". */
	return sprintf( __( 'Try it: %s', 'lintel' ), skillTitle( id ) );
}

export function SkillsCard( { state }: ConnectedProps ) {
	const [ trying, setTrying ] = useState< Triable >();
	const skills = [ ...state.status.skills ].sort(
		( a, b ) => ORDER.indexOf( a.id ) - ORDER.indexOf( b.id )
	);
	return (
		<Section
			title={ __( 'Built-in skills', 'lintel' ) }
			description={ __(
				'Choose what agents can do in your shop. Changes are saved as you make them.',
				'lintel'
			) }
		>
			<ul className="lintel-list">
				{ skills.map( ( { id, ...skill } ) => (
					<SkillRow
						key={ id }
						state={ state }
						skill={ { id, ...skill, ...BUILT_IN.get( id ) } }
					>
						{ skill.state === 'live' && isTriable( id ) && (
							<Button
								size="compact"
								variant="tertiary"
								aria-label={ tryTitle( id ) }
								onClick={ () => setTrying( id ) }
							>
								{ __( 'Try it', 'lintel' ) }
							</Button>
						) }
					</SkillRow>
				) ) }
			</ul>
			{ trying && (
				<Dialog
					size="large"
					title={ tryTitle( trying ) }
					onClose={ () => setTrying( undefined ) }
				>
					<div className="lintel-roomy">
						<TryPanel
							skill={ trying }
							endpoint={ state.status.endpoints.advertised }
						/>
					</div>
				</Dialog>
			) }
		</Section>
	);
}
