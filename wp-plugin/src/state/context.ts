import { createContext } from '@wordpress/element';
import type { AdminState } from '../types';

/** Hands the whole screen the state that an action answered with. */
export const SetStateContext = createContext< ( state: AdminState ) => void >(
	() => {}
);
