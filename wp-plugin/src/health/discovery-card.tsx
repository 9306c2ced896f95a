import { ExternalLink } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { Badge, type BadgeProps } from '../components/badge';
import { CodeBlock } from '../components/code-block';
import { CopyButton } from '../components/copy-button';
import { Loaded } from '../components/loaded';
import { Section } from '../components/section';
import { useRoute } from '../state/use-remote';
import type { DiscoveryReport } from '../types';

const SERVED_BY: Record<
	DiscoveryReport[ 'documents' ][ number ][ 'served_by' ],
	BadgeProps
> = {
	lintel: { tone: 'good', label: __( 'Published', 'lintel' ) },
	file: { tone: 'neutral', label: __( 'Your own file', 'lintel' ) },
	page: { tone: 'neutral', label: __( 'Your own page', 'lintel' ) },
	plugin: { tone: 'neutral', label: __( 'Another plugin’s', 'lintel' ) },
	nobody: { tone: 'warning', label: __( 'Not published', 'lintel' ) },
};

function Documents( { documents, llms_lines: lines }: DiscoveryReport ) {
	const hasOwnLlms = documents.some(
		( { path, served_by: by } ) =>
			path.endsWith( 'llms.txt' ) && by !== 'lintel' && by !== 'nobody'
	);
	return (
		<>
			<ul className="lintel-list">
				{ documents.map( ( { path, url, served_by: by } ) => (
					<li key={ path }>
						<ExternalLink href={ url }>
							<bdi dir="ltr">/{ path }</bdi>
						</ExternalLink>
						<Badge { ...SERVED_BY[ by ] } />
					</li>
				) ) }
			</ul>
			{ hasOwnLlms && (
				<>
					<p>
						{ __(
							'Your site has its own llms.txt, which Lintel leaves alone. Add these lines to it, so that agents who read it find your shop.',
							'lintel'
						) }
					</p>
					<CodeBlock label={ __( 'Lines for llms.txt', 'lintel' ) }>
						{ lines }
					</CodeBlock>
					<CopyButton text={ lines } />
				</>
			) }
		</>
	);
}

export function DiscoveryCard() {
	const report = useRoute< DiscoveryReport >( 'discovery' );
	return (
		<Section
			title={ __( 'How agents find you', 'lintel' ) }
			description={ __(
				'Agents look for these documents on your domain. A file or page of your own at the same address comes first.',
				'lintel'
			) }
		>
			<Loaded from={ report }>
				{ ( found ) => <Documents { ...found } /> }
			</Loaded>
		</Section>
	);
}
