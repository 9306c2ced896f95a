import type { AdminState } from '../../shared/admin';

export type * from '../../shared/admin';
export type * from '../../shared/audit';
export type * from '../../shared/custom-skills';
export type * from '../../shared/health';
export type * from '../../shared/orders';
export type { Repayment } from '../../shared/after-sale';
export type { Money } from '../../shared/money';
export type { ProductCard } from '../../shared/product';

/** The state while the connection is of one kind. */
export type StateOf< Kind extends AdminState[ 'connection' ] > = Extract<
	AdminState,
	{ connection: Kind }
>;

/** What every tab, and the cards on it, are given. */
export interface ConnectedProps {
	state: StateOf< 'connected' >;
}
