<?php
/**
 * Runs the SQL on standard input, and prints the last statement's rows as JSON.
 * Arguments: the server's socket, and the database.
 */

ini_set( 'display_errors', 'stderr' );
mysqli_report( MYSQLI_REPORT_ERROR | MYSQLI_REPORT_STRICT );

$database = new mysqli( 'localhost', 'root', '', $argv[2], 0, $argv[1] );
$database->set_charset( 'utf8mb4' );
$database->query( "SET sql_mode = ''" );
$database->multi_query( stream_get_contents( STDIN ) );
do {
	$result = $database->store_result();
} while ( $database->more_results() && $database->next_result() );

echo json_encode( $result ? $result->fetch_all( MYSQLI_ASSOC ) : array(), JSON_THROW_ON_ERROR );
