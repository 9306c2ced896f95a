import { Spinner } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { ActionButton } from '../components/action-button';
import { ErrorNotice } from '../components/error-notice';
import { Section } from '../components/section';
import type { ConnectedProps } from '../types';

export function VerifyScreen( { state }: ConnectedProps ) {
	const { problem } = state.status;
	return (
		<Section
			title={ __( 'Verifying your site', 'lintel' ) }
			description={ __(
				'The edge is visiting your site to check that it is yours. Agents are not served until it has.',
				'lintel'
			) }
		>
			<ErrorNotice message={ problem?.message } />
			<p className="lintel-row" role="status">
				<Spinner />
				{ problem
					? __( 'Trying again while this page is open…', 'lintel' )
					: __( 'This usually takes a few seconds…', 'lintel' ) }
			</p>
			{ problem && (
				<>
					<ActionButton action="disconnect">
						{ __( 'Start over', 'lintel' ) }
					</ActionButton>
					<p className="lintel-muted">
						{ __(
							'Starting over needs a new invite link.',
							'lintel'
						) }
					</p>
				</>
			) }
		</Section>
	);
}
