import type { AdminState } from '../../shared/admin';

export type {
	AdminState,
	Settings,
	SiteStatus,
	SkillStatus,
} from '../../shared/admin';

/** The state while the connection is of one kind. */
export type StateOf< Kind extends AdminState[ 'connection' ] > = Extract<
	AdminState,
	{ connection: Kind }
>;

/** What every tab, and the cards on it, are given. */
export interface ConnectedProps {
	state: StateOf< 'connected' >;
}
