import { __ } from '@wordpress/i18n';
import { useSetting } from '../state/use-setting';
import type { ConnectedProps } from '../types';
import { ErrorNotice } from './error-notice';
import { Section } from './section';
import { SkillRow } from './skill-row';

export function SkillsCard( { state }: ConnectedProps ) {
	const { value: switches, save, error } = useSetting( state, 'skills' );
	return (
		<Section
			title={ __( 'Skills', 'lintel' ) }
			description={ __(
				'Choose what agents can do in your shop. Changes are saved as you make them.',
				'lintel'
			) }
		>
			<ErrorNotice message={ error } />
			<ul className="lintel-list">
				{ state.status.skills.map( ( skill ) => (
					<SkillRow
						key={ skill.id }
						skill={ skill }
						checked={
							switches[ skill.id ] ?? skill.state !== 'off'
						}
						onChange={ ( on ) =>
							save( { ...switches, [ skill.id ]: on } )
						}
					/>
				) ) }
			</ul>
		</Section>
	);
}
