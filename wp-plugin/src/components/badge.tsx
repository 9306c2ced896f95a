export interface BadgeProps {
	tone: 'good' | 'neutral' | 'warning' | 'bad';
	label: string;
}

export function Badge( { tone, label }: BadgeProps ) {
	return <span className={ `lintel-badge is-${ tone }` }>{ label }</span>;
}
