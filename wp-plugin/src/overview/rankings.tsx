import { __ } from '@wordpress/i18n';
import { agentName } from '../activity/names';
import { Empty } from '../components/loaded';
import { Section } from '../components/section';
import { formatCount } from '../format';
import type { AuditSummary, TopSearches } from '../types';
import { rank, type Ranked } from './figures';

const SHOWN = 6;

const TEXTS = {
	agents: {
		title: __( 'Busiest agents', 'lintel' ),
		description: __( 'By the names that they give.', 'lintel' ),
		empty: __( 'No agent has called.', 'lintel' ),
	},
	frequent: {
		title: __( 'Top searches', 'lintel' ),
		description: __( 'What shoppers ask for most.', 'lintel' ),
		empty: __( 'No searches.', 'lintel' ),
	},
	unanswered: {
		title: __( 'Searches that found nothing', 'lintel' ),
		description: __( 'Products to stock, or words to add.', 'lintel' ),
		empty: __( 'No search came up empty.', 'lintel' ),
	},
};

interface Props {
	of: keyof typeof TEXTS;
	/** The largest first. */
	rows: Ranked[];
}

function Ranking( { of, rows }: Props ) {
	const { empty, ...heading } = TEXTS[ of ];
	const most = rows[ 0 ]?.count;
	return (
		<Section { ...heading }>
			{ most ? (
				<ol className="lintel-ranking">
					{ rows
						.slice( 0, SHOWN )
						.map( ( { name, count }, index ) => (
							<li key={ index }>
								<span
									className="lintel-ranking__bar"
									style={ {
										inlineSize: `${ ( 100 * count ) / most }%`,
									} }
								/>
								<bdi title={ name }>{ name }</bdi>
								<span>{ formatCount( count ) }</span>
							</li>
						) ) }
				</ol>
			) : (
				<Empty>{ empty }</Empty>
			) }
		</Section>
	);
}

function asRows( searches: TopSearches[ 'frequent' ] ): Ranked[] {
	return searches.map( ( { words, count } ) => ( { name: words, count } ) );
}

export function Rankings( {
	days,
	searches,
}: Pick< AuditSummary, 'days' | 'searches' > ) {
	const agents = rank( days, 'callers' ).map( ( { name, count } ) => ( {
		name: agentName( name ),
		count,
	} ) );
	return (
		<div className="lintel-columns">
			<Ranking of="agents" rows={ agents } />
			<Ranking of="frequent" rows={ asRows( searches.frequent ) } />
			<Ranking of="unanswered" rows={ asRows( searches.unanswered ) } />
		</div>
	);
}
