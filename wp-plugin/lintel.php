<?php
/**
 * Plugin Name: Lintel
 * Description: Lets AI agents find your WooCommerce shop, search it, check stock and buy.
 * Version: 0.1.0
 * Requires at least: 6.9
 * Requires PHP: 7.4
 * WC requires at least: 10.9
 * WC tested up to: 10.9
 * License: GPL-2.0-or-later
 * License URI: https://www.gnu.org/licenses/gpl-2.0.html
 * Text Domain: lintel
 *
 * @package Lintel
 */

declare( strict_types=1 );

defined( 'ABSPATH' ) || exit;

require_once __DIR__ . '/includes/autoload.php';

Lintel\Plugin::load( __FILE__ );
