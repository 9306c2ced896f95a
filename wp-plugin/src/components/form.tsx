import type { ReactNode } from 'react';

/** Asks a control for the size and spacing that WordPress is moving to. */
export const CONTROL = {
	__next40pxDefaultSize: true,
	__nextHasNoMarginBottom: true,
} as const;

/** For addresses, ids and JSON. */
export const CODE = {
	dir: 'ltr',
	spellCheck: false,
	autoComplete: 'off',
	autoCapitalize: 'none',
} as const;

export const COUNT = {
	...CONTROL,
	required: true,
	type: 'number',
	min: 0,
} as const;

export const AMOUNT = { ...COUNT, step: 'any' } as const;

interface Props {
	className: string;
	onSubmit: () => void;
	children: ReactNode;
}

export function Form( { onSubmit, ...rest }: Props ) {
	return (
		<form
			{ ...rest }
			onSubmit={ ( event ) => {
				event.preventDefault();
				onSubmit();
			} }
		/>
	);
}
