import { createRoot } from '@wordpress/element';
import { App } from './app';
import './index.scss';

const container = document.getElementById( 'lintel-admin' );
if ( container ) {
	createRoot( container ).render( <App /> );
}
