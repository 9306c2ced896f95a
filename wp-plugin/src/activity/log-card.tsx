import { __, sprintf } from '@wordpress/i18n';
import { Badge } from '../components/badge';
import { BusyButton, TaskButton } from '../components/buttons';
import { Message } from '../components/message';
import { Loaded } from '../components/loaded';
import { Section } from '../components/section';
import { formatCount, formatTime } from '../format';
import { post } from '../state/api';
import { useRoute } from '../state/use-remote';
import { useTask } from '../state/use-task';
import type { AuditCheck, AuditDownload, AuditFormat } from '../types';

function Finding( { status, head, checked_at: checked }: AuditCheck ) {
	if ( ! head || ! checked ) {
		return (
			<p className="lintel-muted">
				{ __( 'The log is empty.', 'lintel' ) }
			</p>
		);
	}
	return status === 'pruned' ? (
		<p className="lintel-muted">
			{ __(
				'The last record that your site saw has expired, so there was nothing to compare. Checks go on from here.',
				'lintel'
			) }
		</p>
	) : (
		<p className="lintel-row">
			<Badge tone="good" label={ __( 'Intact', 'lintel' ) } />
			{ sprintf(
				/* translators: 1: the number of a record. 2: a date and time. */
				__( 'Up to record %1$s, as of %2$s', 'lintel' ),
				formatCount( head.seq ),
				formatTime( checked )
			) }
		</p>
	);
}

export function LogCard() {
	const check = useRoute< AuditCheck >( 'audit/check' );
	const download = useTask( async ( format: AuditFormat ) => {
		const { url } = await post< AuditDownload >( 'audit/export', {
			format,
		} );
		window.location.assign( url );
	} );
	return (
		<Section
			title={ __( 'Activity log', 'lintel' ) }
			description={ __(
				'Every call is recorded in a signed chain. Your site remembers how it ended, so a later change would show.',
				'lintel'
			) }
			aside={
				<div className="lintel-actions">
					<BusyButton
						disabled={ download.busy }
						onClick={ () => download.run( 'csv' ) }
					>
						{ __( 'Export CSV', 'lintel' ) }
					</BusyButton>
					<BusyButton
						disabled={ download.busy }
						onClick={ () => download.run( 'bundle' ) }
					>
						{ __( 'Export signed log', 'lintel' ) }
					</BusyButton>
				</div>
			}
		>
			<Message text={ download.error } />
			<Loaded from={ check }>
				{ ( report ) =>
					report.rewritten ? (
						<>
							<Message
								text={ sprintf(
									/* translators: 1: the number of a record. 2: a date and time. */
									__(
										'The log no longer matches what your site saw at record %1$s. This was noticed on %2$s. Export it, and ask whoever runs your edge why: restoring a backup does this too.',
										'lintel'
									),
									formatCount( report.rewritten.seen.seq ),
									formatTime( report.rewritten.noticed_at )
								) }
							/>
							<TaskButton
								task={ () =>
									post< AuditCheck >( 'audit/dismiss' ).then(
										check.setData
									)
								}
							>
								{ __( 'Dismiss the warning', 'lintel' ) }
							</TaskButton>
						</>
					) : (
						<Finding { ...report } />
					)
				}
			</Loaded>
		</Section>
	);
}
