export function CodeBlock( {
	label,
	children,
}: {
	label: string;
	children: string;
} ) {
	return (
		// It scrolls, so the keyboard must be able to reach it.
		<pre
			className="lintel-code"
			dir="ltr"
			role="region"
			aria-label={ label }
			tabIndex={ 0 }
		>
			{ children }
		</pre>
	);
}
