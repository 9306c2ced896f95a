import { __ } from '@wordpress/i18n';
import type { ComponentType } from 'react';
import type { ConnectedProps } from '../types';
import { ExclusionsTab } from './exclusions-tab';
import { OverviewTab } from './overview-tab';
import { SettingsTab } from './settings-tab';
import { SkillsTab } from './skills-tab';

interface Tab {
	name: string;
	title: string;
	Content: ComponentType< ConnectedProps >;
}

export const TABS: Tab[] = [
	{
		name: 'overview',
		title: __( 'Overview', 'lintel' ),
		Content: OverviewTab,
	},
	{ name: 'skills', title: __( 'Skills', 'lintel' ), Content: SkillsTab },
	{
		name: 'exclusions',
		title: __( 'Exclusions', 'lintel' ),
		Content: ExclusionsTab,
	},
	{
		name: 'settings',
		title: __( 'Settings', 'lintel' ),
		Content: SettingsTab,
	},
];
