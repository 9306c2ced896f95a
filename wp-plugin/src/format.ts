// In the language of the admin screens, which may not be the browser's.
export function formatCount( count: number ): string {
	// WordPress adds variants that `Intl` rejects, as in "pt-PT-ao90".
	const locale = document.documentElement.lang.match(
		/^[a-z]{2,3}(-[A-Z]{2})?/
	)?.[ 0 ];
	return count.toLocaleString( locale );
}
