import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { Empty, Loaded } from '../components/loaded';
import { Section } from '../components/section';
import type { ConnectedProps } from '../types';
import { CustomSkillRow } from './custom-skill-row';
import { SecretDialog } from './secret-dialog';
import { SkillDialog } from './skill-dialog';
import { useCustomSkills } from './use-custom-skills';

export function CustomSkillsCard( { state }: ConnectedProps ) {
	const { list, send, secret, forgetSecret } = useCustomSkills(
		state.settings
	);
	const [ adding, setAdding ] = useState( false );
	return (
		<Section
			title={ __( 'Custom skills', 'lintel' ) }
			description={ __(
				'Offer agents something that only your shop does, through a webhook or an MCP server of your own.',
				'lintel'
			) }
			aside={
				<BusyButton
					disabled={ ! list.data }
					onClick={ () => setAdding( true ) }
				>
					{ __( 'Add a skill', 'lintel' ) }
				</BusyButton>
			}
		>
			<Loaded from={ list }>
				{ ( { skills } ) =>
					skills.length === 0 ? (
						<Empty>
							{ __(
								'None yet. A custom skill could quote an engraving, book a fitting or check a warranty.',
								'lintel'
							) }
						</Empty>
					) : (
						<ul className="lintel-list">
							{ skills.map( ( skill ) => (
								<CustomSkillRow
									key={ skill.skill_id }
									state={ state }
									skill={ skill }
									send={ send }
								/>
							) ) }
						</ul>
					)
				}
			</Loaded>
			{ adding && (
				<SkillDialog
					save={ ( skill ) => send( 'create', { skill } ) }
					onClose={ () => setAdding( false ) }
				/>
			) }
			{ secret && (
				<SecretDialog secret={ secret } onClose={ forgetSecret } />
			) }
		</Section>
	);
}
