/** What includes/Admin/Page.php says of WooCommerce. All is empty without it. */
interface Shop {
	currency: string;
	/** The shop's own. */
	country: string;
	/** The names of the countries that it sells to, by code. */
	countries: Record< string, string >;
	/** The ids of the payment methods that are switched on. */
	gateways: string[];
}

export const ROOT = document.getElementById( 'lintel-admin' );

export const SHOP: Shop = {
	currency: '',
	country: '',
	countries: {},
	gateways: [],
	...JSON.parse( ROOT?.dataset.shop ?? '{}' ),
};

/** Its countries, as options to choose from. */
export const COUNTRIES = Object.entries( SHOP.countries ).map(
	( [ value, label ] ) => ( { value, label } )
);
