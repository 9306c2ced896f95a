import { TabPanel } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { CodeBlock } from '../components/code-block';
import { CopyField } from '../components/copy-field';
import { Section } from '../components/section';

const ASSISTANTS = [
	{
		name: 'claude',
		title: 'Claude',
		steps: [
			__(
				'In Claude, open Connectors (under Customize or Settings) and choose “Add custom connector”.',
				'lintel'
			),
			__(
				'Enter your shop’s name, paste the address above, and add it.',
				'lintel'
			),
			__(
				'In a new chat, switch the connector on and ask for something that you sell.',
				'lintel'
			),
		],
	},
	{
		name: 'chatgpt',
		title: 'ChatGPT',
		steps: [
			__(
				'In ChatGPT’s settings, open Apps and turn on Developer mode under the advanced settings.',
				'lintel'
			),
			__(
				'Create an app with your shop’s name and the address above. Searching needs no authentication.',
				'lintel'
			),
			__(
				'In a new chat, pick the app and ask for something that you sell.',
				'lintel'
			),
		],
	},
	{
		name: 'other',
		title: __( 'Other clients', 'lintel' ),
		steps: [
			__(
				'Add a remote MCP server over Streamable HTTP, with the address above. Many clients take settings like these.',
				'lintel'
			),
		],
	},
];

export function AssistantsCard( { url }: { url: string } ) {
	return (
		<Section
			title={ __( 'Add your shop to an assistant', 'lintel' ) }
			description={ __(
				'Your site already publishes this address for agents to find. You, or your customers, can also add it by hand.',
				'lintel'
			) }
		>
			<CopyField label={ __( 'MCP endpoint', 'lintel' ) } value={ url } />
			<TabPanel className="lintel-views" tabs={ ASSISTANTS }>
				{ ( { name } ) => {
					const { steps = [] } =
						ASSISTANTS.find(
							( assistant ) => assistant.name === name
						) ?? {};
					return name === 'other' ? (
						<div className="lintel-stack">
							<p>{ steps }</p>
							<CodeBlock
								label={ __(
									'Settings for an MCP client',
									'lintel'
								) }
							>
								{ JSON.stringify(
									{
										mcpServers: {
											shop: { type: 'http', url },
										},
									},
									null,
									2
								) }
							</CodeBlock>
						</div>
					) : (
						<ol className="lintel-steps">
							{ steps.map( ( step ) => (
								<li key={ step }>{ step }</li>
							) ) }
						</ol>
					);
				} }
			</TabPanel>
		</Section>
	);
}
