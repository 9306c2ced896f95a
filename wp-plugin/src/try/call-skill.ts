import { __, sprintf } from '@wordpress/i18n';

const REVISION = '2026-07-28';

/** How the owner's own calls are named in the log. */
export const OWNER = 'wp-admin';

interface ToolResult< Output > {
	content: { text: string }[];
	/** Absent when the skill refused. */
	structuredContent?: Output;
}

// Calls the shop's public endpoint as an agent does, with no cookie: it sees no more than one would.
export async function callSkill< Output >(
	endpoint: string,
	name: string,
	args: object
): Promise< ToolResult< Output > > {
	const _meta = {
		'io.modelcontextprotocol/protocolVersion': REVISION,
		'io.modelcontextprotocol/clientCapabilities': {},
		'io.modelcontextprotocol/clientInfo': { name: OWNER, version: '1' },
	};
	const reply: {
		result?: ToolResult< Output >;
		error?: { message: string };
	} = await fetch( endpoint, {
		method: 'POST',
		credentials: 'omit',
		headers: {
			accept: 'application/json, text/event-stream',
			'content-type': 'application/json',
			'mcp-protocol-version': REVISION,
			'mcp-method': 'tools/call',
			'mcp-name': name,
		},
		body: JSON.stringify( {
			jsonrpc: '2.0',
			id: 1,
			method: 'tools/call',
			params: { name, arguments: args, _meta },
		} ),
	} )
		.then( ( response ) => response.json() )
		.catch( () => ( {} ) );
	if ( reply.result ) {
		return reply.result;
	}
	throw new Error(
		reply.error
			? sprintf(
					/* translators: %s: an error message in English. */
					__( 'An agent would be told: %s', 'lintel' ),
					reply.error.message
				)
			: __(
					'Your shop’s address for agents did not answer as it should. The Health tab can tell you why.',
					'lintel'
				)
	);
}
