import { __ } from '@wordpress/i18n';
import { BusyButton } from '../components/buttons';
import { CopyField } from '../components/copy-field';
import { Dialog } from '../components/dialog';

export function SecretDialog( {
	secret,
	onClose,
}: {
	secret: string;
	onClose: () => void;
} ) {
	return (
		<Dialog
			title={ __( 'Copy the secret now', 'lintel' ) }
			onClose={ onClose }
		>
			<p>
				{ __(
					'It is shown only this once. Your endpoint uses it to check the X-Sill-Signature header of each call. If you lose it, rotate it.',
					'lintel'
				) }
			</p>
			<CopyField
				label={ __( 'Signing secret', 'lintel' ) }
				value={ secret }
			/>
			<div className="lintel-actions is-end">
				<BusyButton variant="primary" onClick={ onClose }>
					{ __( 'I have saved it', 'lintel' ) }
				</BusyButton>
			</div>
		</Dialog>
	);
}
