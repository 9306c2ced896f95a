import {
	CheckboxControl,
	TextareaControl,
	TextControl,
} from '@wordpress/components';
import { useState } from '@wordpress/element';
import { __ } from '@wordpress/i18n';
import { Choice } from '../components/choice';
import { TaskDialog } from '../components/dialog';
import { CODE, CONTROL } from '../components/form';
import { fieldsOf } from '../state/fields';
import { useRemote } from '../state/use-remote';
import type { CustomSkillForm } from '../types';
import { MODES } from './modes';

const BLANK: CustomSkillForm = {
	name: '',
	skill_id: '',
	description: '',
	mode: 'webhook',
	endpoint: '',
	input_schema: '',
	read_only: false,
};

const SCHEMA_EXAMPLE =
	'{ "type": "object", "properties": { "text": { "type": "string" } } }';

// The edge's own rules. They bring zod with them, so only this dialog loads them.
const loadRules = () =>
	import(
		/* webpackChunkName: "skill-rules" */ '../../../shared/custom-skills'
	);

interface Props {
	/** Absent for a new one. */
	skill?: CustomSkillForm;
	save: ( form: CustomSkillForm ) => Promise< unknown >;
	onClose: () => void;
}

export function SkillDialog( { skill, save, onClose }: Props ) {
	const { data: rules } = useRemote( loadRules );
	const limits = rules?.CUSTOM_SKILL_LIMITS;
	const [ form, setForm ] = useState( skill ?? BLANK );
	const [ hasOwnId, setHasOwnId ] = useState( skill !== undefined );
	const id = hasOwnId
		? form.skill_id
		: ( rules?.deriveSkillId( form.name ) ?? '' );
	const field = fieldsOf( form, setForm );

	return (
		<TaskDialog
			size="large"
			title={
				skill
					? __( 'Edit custom skill', 'lintel' )
					: __( 'Add a custom skill', 'lintel' )
			}
			action={ __( 'Save', 'lintel' ) }
			task={ () => save( { ...form, skill_id: id } ) }
			onClose={ onClose }
		>
			<div className="lintel-columns">
				<TextControl
					{ ...CONTROL }
					{ ...field( 'name' ) }
					label={ __( 'Name', 'lintel' ) }
					maxLength={ limits?.name }
					required
				/>
				<TextControl
					{ ...CONTROL }
					{ ...CODE }
					label={ __( 'Skill ID', 'lintel' ) }
					help={ __(
						'Agents call it by this: lowercase letters, digits and underscores.',
						'lintel'
					) }
					value={ id }
					onChange={ ( value ) => {
						setHasOwnId( true );
						field( 'skill_id' ).onChange( value );
					} }
				/>
			</div>
			<TextareaControl
				__nextHasNoMarginBottom
				{ ...field( 'description' ) }
				label={ __( 'Description', 'lintel' ) }
				help={ __(
					'Tell an agent what the skill does, and when to use it.',
					'lintel'
				) }
				maxLength={ limits?.description }
				rows={ 2 }
			/>
			<Choice
				{ ...field( 'mode' ) }
				label={ __( 'When an agent calls it', 'lintel' ) }
				options={ MODES }
			/>
			{ form.mode !== 'advertised' && (
				<TextControl
					{ ...CONTROL }
					{ ...CODE }
					{ ...field( 'endpoint' ) }
					label={ __( 'Endpoint', 'lintel' ) }
					help={ __(
						'An HTTPS address on your shop’s domain, or on a subdomain of it.',
						'lintel'
					) }
					placeholder="https://"
					inputMode="url"
					maxLength={ limits?.endpoint }
					required
				/>
			) }
			<TextareaControl
				__nextHasNoMarginBottom
				{ ...CODE }
				{ ...field( 'input_schema' ) }
				className="lintel-json"
				label={ __( 'Arguments (optional)', 'lintel' ) }
				help={ __(
					'A JSON Schema. Calls that do not fit it are refused before they reach you.',
					'lintel'
				) }
				placeholder={ SCHEMA_EXAMPLE }
				rows={ 3 }
			/>
			<CheckboxControl
				__nextHasNoMarginBottom
				label={ __( 'This skill only reads', 'lintel' ) }
				help={ __(
					'Agents may then use it without asking their user first.',
					'lintel'
				) }
				checked={ form.read_only }
				onChange={ field( 'read_only' ).onChange }
			/>
		</TaskDialog>
	);
}
