export function Address( { label, url }: { label: string; url: string } ) {
	return (
		<dl className="lintel-address">
			<dt>{ label }</dt>
			<dd>
				<code dir="ltr">{ url }</code>
			</dd>
		</dl>
	);
}
