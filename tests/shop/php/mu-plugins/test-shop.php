<?php
/**
 * Plugin Name: Test shop
 * Description: Keeps the shop on loopback, catches its mail, and starts no background work.
 */

add_filter(
	'pre_http_request',
	static function ( $response, $args, $url ) {
		$host = wp_parse_url( $url, PHP_URL_HOST );
		if ( false !== $response || in_array( $host, array( '127.0.0.1', 'localhost', '[::1]' ), true ) ) {
			return $response;
		}
		return new WP_Error( 'http_request_not_executed', "The test shop reaches only loopback, not $host." );
	},
	PHP_INT_MAX,
	3
);

add_filter(
	'pre_wp_mail',
	static function ( $sent, $mail ) {
		if ( defined( 'LINTEL_TEST_MAIL' ) ) {
			file_put_contents( LINTEL_TEST_MAIL, wp_json_encode( $mail ) . "\n", FILE_APPEND | LOCK_EX );
		}
		return true;
	},
	10,
	2
);

add_filter( 'action_scheduler_allow_async_request_runner', '__return_false' );
add_filter( 'automatic_updater_disabled', '__return_true' );

// An update check that cannot reach wordpress.org logs a warning, which would hide real ones.
add_filter(
	'wp_trigger_error_trigger_error',
	static function ( $trigger, $function_name ) {
		$checks = array( 'wp_version_check', 'wp_update_plugins', 'wp_update_themes', 'plugins_api', 'translations_api' );
		return $trigger && ! in_array( $function_name, $checks, true );
	},
	10,
	2
);

// WordPress follows links when it deletes or replaces a plugin, and would empty the checkout or the cache.
add_action(
	'delete_plugin',
	static function ( $plugin ) {
		if ( is_link( WP_PLUGIN_DIR . '/' . dirname( $plugin ) ) ) {
			throw new LogicException( "$plugin is linked to its source: call uninstall_plugin() instead." );
		}
	}
);
add_filter(
	'upgrader_source_selection',
	static function ( $source ) {
		$linked = is_string( $source ) && is_link( WP_PLUGIN_DIR . '/' . basename( $source ) );
		return $linked ? new WP_Error( 'linked_plugin', 'This plugin is linked to its source.' ) : $source;
	}
);

// Under wp-env, the edge's loopback address is the host's, not the container's.
if ( defined( 'LINTEL_TEST_EDGE_PORT' ) ) {
	add_action(
		'http_api_curl',
		static function ( $curl ) {
			$port = LINTEL_TEST_EDGE_PORT;
			curl_setopt( $curl, CURLOPT_CONNECT_TO, array( "127.0.0.1:$port:host.docker.internal:$port" ) );
		}
	);
}
