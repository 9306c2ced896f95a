import { __ } from '@wordpress/i18n';
import type { ComponentType } from 'react';
import { useHash } from '../state/use-hash';
import type { ConnectedProps } from '../types';
import { ActivityTab } from './activity-tab';
import { HealthTab } from './health-tab';
import { OrdersTab } from './orders-tab';
import { OverviewTab } from './overview-tab';
import { SettingsTab } from './settings-tab';
import { SetupTab } from './setup-tab';
import { SkillsTab } from './skills-tab';

interface Tab {
	/** Its fragment in the address. The plugin's emails link to "orders" and "health". */
	name: string;
	title: string;
	Content: ComponentType< ConnectedProps >;
}

export const TABS: [ Tab, ...Tab[] ] = [
	{
		name: 'overview',
		title: __( 'Overview', 'lintel' ),
		Content: OverviewTab,
	},
	{ name: 'skills', title: __( 'Skills', 'lintel' ), Content: SkillsTab },
	{ name: 'orders', title: __( 'Orders', 'lintel' ), Content: OrdersTab },
	{
		name: 'activity',
		title: __( 'Activity', 'lintel' ),
		Content: ActivityTab,
	},
	{ name: 'health', title: __( 'Health', 'lintel' ), Content: HealthTab },
	{
		name: 'settings',
		title: __( 'Settings', 'lintel' ),
		Content: SettingsTab,
	},
	{ name: 'setup', title: __( 'Set-up', 'lintel' ), Content: SetupTab },
];

export function useOpenTab(): Tab {
	const hash = useHash();
	return TABS.find( ( { name } ) => name === hash ) ?? TABS[ 0 ];
}
