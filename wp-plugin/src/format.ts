import { dateI18n, getSettings } from '@wordpress/date';

// The language of the admin screens, which may not be the browser's. WordPress adds variants that
// `Intl` rejects, as in "pt-PT-ao90".
const LOCALE = document.documentElement.lang.match(
	/^[a-z]{2,3}(-[A-Z]{2})?/
)?.[ 0 ];

export function formatCount( count: number ): string {
	return count.toLocaleString( LOCALE );
}

// `amount` is in major units. Some shops use a code that is not ISO 4217's, which `Intl` rejects.
export function formatMoney(
	amount: string | number,
	currency: string
): string {
	return /^[A-Z]{3}$/.test( currency )
		? Number( amount ).toLocaleString( LOCALE, {
				style: 'currency',
				currency,
			} )
		: `${ formatCount( Number( amount ) ) } ${ currency }`;
}

// A calendar day, as "2027-01-31", which no time zone may shift.
export function formatDay( day: string ): string {
	return new Date( day ).toLocaleDateString( LOCALE, {
		month: 'short',
		day: 'numeric',
		timeZone: 'UTC',
	} );
}

// In the site's time zone.
export function formatTime( time: string | number ): string {
	return dateI18n(
		getSettings().formats.datetimeAbbreviated,
		new Date( time )
	);
}

export function formatDuration( milliseconds: number ): string {
	return Math.round( milliseconds ).toLocaleString( LOCALE, {
		style: 'unit',
		unit: 'millisecond',
	} );
}

export function formatList( items: string[] ): string {
	return new Intl.ListFormat( LOCALE ).format( items );
}
