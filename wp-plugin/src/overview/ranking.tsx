import { Empty } from '../components/loaded';
import { Section } from '../components/section';
import { formatCount } from '../format';
import type { Ranked } from './figures';

const SHOWN = 6;

interface Props {
	title: string;
	description: string;
	empty: string;
	/** The largest first. */
	rows: Ranked[];
}

export function Ranking( { rows, empty, ...heading }: Props ) {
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
