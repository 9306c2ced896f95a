import { Button, Flex, Modal } from '@wordpress/components';
import { __ } from '@wordpress/i18n';
import { useAction } from '../state/use-action';
import { ErrorNotice } from './error-notice';

export function DisconnectDialog( { onClose }: { onClose: () => void } ) {
	const { run, busy, error } = useAction( 'disconnect' );
	return (
		<Modal
			title={ __( 'Disconnect your shop?', 'lintel' ) }
			size="small"
			onRequestClose={ onClose }
		>
			<div className="lintel-stack">
				<p>
					{ __(
						'Agents will no longer be able to use your shop, and connecting again takes a new invite link. For a short break, pause Lintel instead.',
						'lintel'
					) }
				</p>
				<ErrorNotice message={ error } />
				<Flex justify="flex-end">
					<Button
						__next40pxDefaultSize
						variant="tertiary"
						onClick={ onClose }
					>
						{ __( 'Cancel', 'lintel' ) }
					</Button>
					<Button
						__next40pxDefaultSize
						accessibleWhenDisabled
						variant="primary"
						isDestructive
						isBusy={ busy }
						disabled={ busy }
						onClick={ () => run() }
					>
						{ __( 'Disconnect', 'lintel' ) }
					</Button>
				</Flex>
			</div>
		</Modal>
	);
}
