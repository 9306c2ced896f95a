import { __, sprintf } from '@wordpress/i18n';
import { caution, error as errorIcon, Icon, published } from '@wordpress/icons';
import { BusyButton } from '../components/buttons';
import { Message } from '../components/message';
import { Facts } from '../components/facts';
import { Loaded, Waiting } from '../components/loaded';
import { Section } from '../components/section';
import { formatTime } from '../format';
import { post } from '../state/api';
import { useRoute } from '../state/use-remote';
import { useTask } from '../state/use-task';
import type { HealthCheck, HealthReport } from '../types';

const STATUSES = {
	good: {
		icon: published,
		label: __( 'Passed:', 'lintel' ),
		summary: __( 'Agents can reach your shop', 'lintel' ),
	},
	warning: {
		icon: caution,
		label: __( 'Warning:', 'lintel' ),
		summary: __( 'Something could work better', 'lintel' ),
	},
	critical: {
		icon: errorIcon,
		label: __( 'Critical:', 'lintel' ),
		summary: __( 'Agents cannot use your shop', 'lintel' ),
	},
};

function Check( { status, label, cause, fix, detail }: HealthCheck ) {
	return (
		<li className={ `lintel-check is-${ status }` }>
			<Icon icon={ STATUSES[ status ].icon } />
			<div className="lintel-stack is-tight">
				<h3>
					<span className="screen-reader-text">
						{ STATUSES[ status ].label }
					</span>{ ' ' }
					{ label }
				</h3>
				{ status !== 'good' && (
					<Facts
						rows={ [
							[ __( 'Why', 'lintel' ), cause ],
							[ __( 'What to do', 'lintel' ), fix ],
							[
								__( 'For your host', 'lintel' ),
								detail && <code dir="ltr">{ detail }</code>,
							],
						] }
					/>
				) }
			</div>
		</li>
	);
}

function Findings( {
	running,
	status,
	checks,
	checked_at: checked,
}: HealthReport ) {
	return (
		<>
			{ running ? (
				<Waiting>
					{ __( 'Testing your shop from outside…', 'lintel' ) }
				</Waiting>
			) : (
				<div role="status">
					<p className="lintel-figure">
						{ STATUSES[ status ].summary }
					</p>
					{ checked && (
						<p className="lintel-muted">
							{ sprintf(
								/* translators: %s: a date and time. */
								__( 'Last tested: %s', 'lintel' ),
								formatTime( checked )
							) }
						</p>
					) }
				</div>
			) }
			<ul className="lintel-list">
				{ checks.map( ( check ) => (
					<Check key={ check.id } { ...check } />
				) ) }
			</ul>
		</>
	);
}

export function HealthCard() {
	const report = useRoute< HealthReport >(
		'health',
		( { running } ) => running
	);
	const { run, busy, error } = useTask( () =>
		post< HealthReport >( 'health' ).then( report.setData )
	);
	return (
		<Section
			title={ __( 'Health', 'lintel' ) }
			description={ __(
				'Tests of the whole path between an agent and your shop.',
				'lintel'
			) }
			aside={
				<BusyButton
					busy={ busy || report.data?.running }
					onClick={ run }
				>
					{ __( 'Test again', 'lintel' ) }
				</BusyButton>
			}
		>
			<Message text={ error } />
			<Loaded from={ report }>
				{ ( found ) => <Findings { ...found } /> }
			</Loaded>
		</Section>
	);
}
