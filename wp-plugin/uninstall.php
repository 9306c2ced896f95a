<?php
/**
 * Removes all that the plugin stored, here and at the edge.
 *
 * @package Lintel
 */

declare( strict_types=1 );

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

require_once __DIR__ . '/includes/autoload.php';

Lintel\Plugin::uninstall();
