import { useCallback, useState } from '@wordpress/element';
import { get, post } from '../state/api';
import { useAction } from '../state/use-action';
import { useRemote } from '../state/use-remote';
import type { CustomSkillForm, CustomSkillList, Settings } from '../types';

export type Send = (
	action: 'create' | 'update' | 'delete' | 'rotate' | 'probe' | 'test',
	request: { id?: string; skill?: CustomSkillForm; arguments?: string }
) => Promise< void >;

function isWorking( { skills }: CustomSkillList ): boolean {
	return skills.some(
		( { state, test } ) => state === 'checking' || test?.state === 'running'
	);
}

export function useCustomSkills( { skills: switches, paused }: Settings ) {
	const settings = JSON.stringify( [ switches, paused ] );
	const list = useRemote(
		useCallback(
			() => get< CustomSkillList >( 'custom-skills' ),
			// eslint-disable-next-line react-hooks/exhaustive-deps -- Each skill's state follows these.
			[ settings ]
		),
		isWorking
	);
	const [ secret, setSecret ] = useState< string >();
	const saveSettings = useAction( 'settings' );

	const send: Send = async ( action, request ) => {
		const known = list.data?.skills.map( ( skill ) => skill.skill_id );
		const { skills, secret: made } = await post< CustomSkillList >(
			`custom-skills/${ action }`,
			request
		);
		setSecret( made );
		// Switches are kept by id. A renamed skill takes its own along, and a new one starts on.
		const newId = skills.find(
			( skill ) => ! known?.includes( skill.skill_id )
		)?.skill_id;
		const isOn = ( id?: string ) =>
			id === undefined || switches[ id ] !== false;
		if ( request.skill && newId && isOn( newId ) !== isOn( request.id ) ) {
			await saveSettings( { skills: { [ newId ]: isOn( request.id ) } } );
		} else {
			list.setData( { skills } );
		}
	};

	return { list, send, secret, forgetSecret: () => setSecret( undefined ) };
}
