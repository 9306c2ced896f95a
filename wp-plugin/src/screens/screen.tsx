import type { AdminState } from '../types';
import { ConnectScreen } from './connect-screen';
import { CopyScreen } from './copy-screen';
import { Dashboard } from './dashboard';
import { UnreachableScreen } from './unreachable-screen';
import { VerifyScreen } from './verify-screen';

export function Screen( { state }: { state: AdminState } ) {
	switch ( state.connection ) {
		case 'none':
			return <ConnectScreen state={ state } />;
		case 'copy':
			return <CopyScreen state={ state } />;
		case 'unreachable':
			return <UnreachableScreen state={ state } />;
		case 'connected':
			return state.status.verified ? (
				<Dashboard state={ state } />
			) : (
				<VerifyScreen state={ state } />
			);
	}
}
