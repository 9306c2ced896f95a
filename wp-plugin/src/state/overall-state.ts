import type { SiteStatus, SkillStatus } from '../types';

// What agents meet: `live` if any skill is, otherwise the state that keeps the shop closed.
export function overallState( { skills }: SiteStatus ): SkillStatus[ 'state' ] {
	const states = skills
		.map( ( { state } ) => state )
		.filter( ( state ) => state !== 'off' );
	return states.includes( 'live' ) ? 'live' : ( states[ 0 ] ?? 'off' );
}
