<?php
/**
 * Turns a new WordPress into the test shop. WooCommerce, if wanted, is already active.
 * The native shop, Playground and wp-env all run this.
 */

update_option( 'blogname', 'Test Shop' );
update_option( 'blogdescription', 'A shop for trying Lintel' );
update_option( 'show_avatars', 0 );
switch_theme( 'twentytwentyfive' );

if ( class_exists( 'WooCommerce' ) ) {
	wc_get_container()
		->get( Automattic\WooCommerce\Internal\DataStores\Orders\DataSynchronizer::class )
		->create_database_tables();
	WC_Install::create_pages();

	$options = array(
		'woocommerce_custom_orders_table_enabled'  => 'yes',
		'woocommerce_coming_soon'                  => 'no',
		'woocommerce_allow_tracking'               => 'no',
		'woocommerce_show_marketplace_suggestions' => 'no',
		'woocommerce_onboarding_profile'           => array( 'skipped' => true ),
	);
	foreach ( $options as $name => $value ) {
		update_option( $name, $value );
	}
	delete_transient( '_wc_activation_redirect' );
}

$GLOBALS['wp_rewrite']->set_permalink_structure( '/%postname%/' );
delete_option( 'rewrite_rules' );
