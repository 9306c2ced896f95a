import { __, sprintf } from '@wordpress/i18n';
import { Badge } from '../components/badge';
import { Dialog } from '../components/dialog';
import { Facts } from '../components/facts';
import { formatCount, formatDuration, formatTime } from '../format';
import { skillTitle } from '../skills/built-in';
import { describeSearch } from './fields';
import { agentName, OUTCOMES } from './names';
import type { Call } from './records';

export function CallDialog( {
	call,
	onClose,
}: {
	call: Call;
	onClose: () => void;
} ) {
	const code = ( text?: string ) => text && <code dir="ltr">{ text }</code>;
	return (
		<Dialog
			title={ sprintf(
				/* translators: %s: the number of a record in the log. */
				__( 'Record %s', 'lintel' ),
				formatCount( call.seq )
			) }
			onClose={ onClose }
		>
			<Facts
				rows={ [
					[ __( 'Skill', 'lintel' ), skillTitle( call.skill ) ],
					[ __( 'Search', 'lintel' ), describeSearch( call ) ],
					[ __( 'Agent', 'lintel' ), agentName( call.caller ) ],
					[ __( 'Time', 'lintel' ), formatTime( call.time ) ],
					[
						__( 'Outcome', 'lintel' ),
						<Badge key="outcome" { ...OUTCOMES[ call.outcome ] } />,
					],
					[ __( 'Reason', 'lintel' ), code( call.code ) ],
					[
						__( 'Rules applied', 'lintel' ),
						code( call.rules.join( '\n' ) ),
					],
					[ __( 'Reference', 'lintel' ), code( call.reference ) ],
					[
						__( 'Took', 'lintel' ),
						formatDuration( call.duration_ms ),
					],
					[ __( 'Protocol', 'lintel' ), code( call.protocol ) ],
					[
						__( 'Digest of arguments', 'lintel' ),
						code( call.arguments_digest ),
					],
				] }
			/>
			<p className="lintel-muted">
				{ __(
					'An agent chooses its own name. The log keeps a digest in place of its arguments, which can hold personal details.',
					'lintel'
				) }
			</p>
		</Dialog>
	);
}
