import { createRoot } from '@wordpress/element';
import { App } from './app';
import { ROOT } from './shop';
import './index.scss';

if ( ROOT ) {
	createRoot( ROOT ).render( <App /> );
}
