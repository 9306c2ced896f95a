import { join } from "node:path";
import { type AdminCall, adminSession } from "./admin.ts";
import type { Shop } from "./native.ts";

/** The rules that WordPress documents for a network of subdirectories. */
const REWRITES = String.raw`
  if (!-e $request_filename) {
    rewrite ^/[^/]+(/wp-.*) $1 last;
    rewrite ^/[^/]+(/.*\.php)$ $1 last;
  }`;

/** Turns a shop into a network, and adds a site at `/slug` on which the plugin is active. */
export async function addSubsite(
  shop: Shop,
  slug: string,
): Promise<{ url: string; admin: AdminCall }> {
  const domain = new URL(shop.url).host;
  await shop.php(
    `global $wpdb;
    require_once ABSPATH . 'wp-admin/includes/upgrade.php';
    foreach ( $wpdb->tables( 'ms_global' ) as $table => $name ) {
      $wpdb->$table = $name;
    }
    install_network();
    return populate_network( 1, $input, get_option( 'admin_email' ), 'Test Network' );`,
    domain,
  );
  const config = join(shop.root, "wp-config.php");
  const constants = `define( 'MULTISITE', true );
define( 'SUBDOMAIN_INSTALL', false );
define( 'DOMAIN_CURRENT_SITE', '${domain}' );
define( 'PATH_CURRENT_SITE', '/' );
`;
  const source = await Deno.readTextFile(config);
  await Deno.writeTextFile(config, source.replace("require_once", `${constants}require_once`));
  await shop.php(
    `switch_to_blog( wp_insert_site( $input + array( 'user_id' => 1, 'title' => 'Subsite' ) ) );
    update_option( 'permalink_structure', '/%postname%/' );
    update_option( 'active_plugins', array( 'lintel/lintel.php' ) );`,
    { domain, path: `/${slug}/` },
  );
  // PHP has the old wp-config.php in its opcode cache.
  await Promise.all([shop.startPhp(), shop.restartNginx({ server: REWRITES })]);
  const url = `${shop.url}/${slug}`;
  return { url, admin: adminSession(url).admin };
}
