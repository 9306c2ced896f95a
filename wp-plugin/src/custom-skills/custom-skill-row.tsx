import { DropdownMenu } from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __, sprintf } from '@wordpress/i18n';
import { moreVertical } from '@wordpress/icons';
import { TaskDialog } from '../components/dialog';
import { SkillRow } from '../skills/skill-row';
import { useTask } from '../state/use-task';
import type { ConnectedProps, CustomSkill } from '../types';
import { MODES } from './modes';
import { SkillDialog } from './skill-dialog';
import { TestDialog } from './test-dialog';
import type { Send } from './use-custom-skills';

type Step = 'edit' | 'test' | 'rotate' | 'delete';

export function CustomSkillRow( {
	state,
	skill,
	send,
}: ConnectedProps & { skill: CustomSkill; send: Send } ) {
	const { skill_id: id, name, mode } = skill;
	const [ step, setStep ] = useState< Step >();
	const close = () => setStep( undefined );
	const probe = useTask( () => send( 'probe', { id } ) );

	const opens = ( title: string, next: Step ) => ( {
		title,
		onClick: () => setStep( next ),
	} );
	const ofEndpoint = [
		{
			title: __( 'Check the endpoint', 'lintel' ),
			onClick: () => probe.run(),
		},
		opens( __( 'Rotate the secret', 'lintel' ), 'rotate' ),
	];
	const menu = [
		opens( __( 'Edit', 'lintel' ), 'edit' ),
		opens( __( 'Test', 'lintel' ), 'test' ),
		...( mode === 'advertised' ? [] : ofEndpoint ),
		opens( __( 'Delete', 'lintel' ), 'delete' ),
	];
	const description = (
		<>
			<bdi>{ skill.description }</bdi>
			<span className="lintel-skill__line">
				<code>{ id }</code> { MODES[ mode ].label }
				{ skill.endpoint && ' · ' }
				<bdi>{ skill.endpoint }</bdi>
			</span>
		</>
	);

	return (
		<SkillRow
			state={ state }
			skill={ { ...skill, id, title: name, description } }
			error={ probe.error }
		>
			<DropdownMenu
				icon={ moreVertical }
				toggleProps={ { size: 'compact' } }
				controls={ menu }
				label={ sprintf(
					/* translators: %s: the name of a custom skill. */
					__( 'Actions for %s', 'lintel' ),
					name
				) }
			/>
			{ step === 'edit' && (
				<SkillDialog
					skill={ skill }
					save={ ( form ) => send( 'update', { id, skill: form } ) }
					onClose={ close }
				/>
			) }
			{ step === 'test' && (
				<TestDialog
					skill={ skill }
					send={ ( args ) => send( 'test', { id, arguments: args } ) }
					onClose={ close }
				/>
			) }
			{ step === 'rotate' && (
				<TaskDialog
					size="small"
					title={ __( 'Rotate the secret?', 'lintel' ) }
					action={ __( 'Rotate', 'lintel' ) }
					task={ () => send( 'rotate', { id } ) }
					onClose={ close }
				>
					<p>
						{ __(
							'Calls are signed with the new secret at once. Your endpoint will refuse them until you give it that secret.',
							'lintel'
						) }
					</p>
				</TaskDialog>
			) }
			{ step === 'delete' && (
				<TaskDialog
					isDestructive
					size="small"
					title={ __( 'Delete this skill?', 'lintel' ) }
					action={ __( 'Delete', 'lintel' ) }
					task={ () => send( 'delete', { id } ) }
					onClose={ close }
				>
					<p>
						{ sprintf(
							/* translators: %s: the name of a custom skill. */
							__(
								'Agents will no longer find “%s”. Its past calls stay in the log.',
								'lintel'
							),
							name
						) }
					</p>
				</TaskDialog>
			) }
		</SkillRow>
	);
}
