import { __ } from '@wordpress/i18n';
import type { CustomSkill } from '../types';

export const MODES: Record<
	CustomSkill[ 'mode' ],
	{ label: string; description: string }
> = {
	webhook: {
		label: __( 'Webhook', 'lintel' ),
		description: __(
			'Each call is signed and posted to your endpoint, whose JSON goes to the agent.',
			'lintel'
		),
	},
	mcp: {
		label: __( 'MCP server', 'lintel' ),
		description: __(
			'Each call goes to the tool with the same ID on your own MCP server.',
			'lintel'
		),
	},
	advertised: {
		label: __( 'Advertised', 'lintel' ),
		description: __( 'Agents see the skill, but nothing runs.', 'lintel' ),
	},
};
