<?php
/**
 * Runs the job on standard input inside WordPress, as the administrator.
 * The result goes to a file, as hooks may print.
 */

$lintel_job = json_decode( stream_get_contents( STDIN ), true );
$lintel_url = parse_url( $lintel_job['url'] . '/' );

$_SERVER = array(
	'HTTP_HOST'       => "{$lintel_url['host']}:{$lintel_url['port']}",
	'SERVER_NAME'     => $lintel_url['host'],
	'SERVER_PORT'     => $lintel_url['port'],
	'SERVER_PROTOCOL' => 'HTTP/1.1',
	'REQUEST_METHOD'  => 'GET',
	'REQUEST_URI'     => $lintel_url['path'],
	'REMOTE_ADDR'     => '127.0.0.1',
) + $_SERVER;

define( 'WP_DISABLE_FATAL_ERROR_HANDLER', true );
if ( $lintel_job['installing'] ) {
	define( 'WP_INSTALLING', true );
}

// WordPress hides errors, and whoever runs the job needs to see why it died.
register_shutdown_function(
	static function () {
		$error = error_get_last();
		if ( $error && $error['type'] & ( E_ERROR | E_PARSE | E_COMPILE_ERROR ) ) {
			fwrite( STDERR, "{$error['message']} in {$error['file']}:{$error['line']}\n" );
		}
	}
);

require $lintel_job['site'] . '/wp-load.php';
require_once ABSPATH . 'wp-admin/includes/admin.php';

if ( ! $lintel_job['installing'] ) {
	wp_set_current_user( 1 );
}

$lintel_result = ( static function ( $input ) use ( $lintel_job ) {
	return eval( $lintel_job['code'] );
} )( $lintel_job['input'] );

if ( is_wp_error( $lintel_result ) ) {
	fwrite( STDERR, "{$lintel_result->get_error_code()}: {$lintel_result->get_error_message()}\n" );
	exit( 1 );
}

file_put_contents( $lintel_job['result'], json_encode( $lintel_result, JSON_THROW_ON_ERROR ) );
