import { Buffer } from "node:buffer";
import { SECOND } from "../../shared/clock.ts";

/** WooCommerce's rows of the orders that the plugin's own rows name. */
const ORDER_TABLES = {
  wp_posts: "post_type = 'shop_order_placehold'",
  wp_wc_orders: "TRUE",
  wp_wc_orders_meta: "TRUE",
  wp_wc_order_operational_data: "TRUE",
  wp_woocommerce_order_items: "TRUE",
  wp_woocommerce_order_itemmeta: "TRUE",
  wp_users: "ID > 1",
};

/** The plugin's columns that hold Unix seconds, or 0. */
const TIMES = { wp_lintel_mandates: ["created", "lapses"], wp_lintel_consents: ["expires"] };

export async function pluginTables(shop): Promise<string[]> {
  return (await shop.sql("SHOW TABLES LIKE 'wp\\_lintel\\_%'")).flatMap(Object.values);
}

/** All that the plugin has stored in a shop, and the orders that it is about. */
export async function dumpShop(shop) {
  const dump = { definitions: {}, rows: {} };
  // A consent is bound to its shopper by a hash under the site's keys.
  const options = "option_name LIKE 'lintel\\_%' OR option_name IN ('auth_key', 'auth_salt')";
  const wanted = { ...ORDER_TABLES, wp_options: options };
  for (const table of await pluginTables(shop)) {
    dump.definitions[table] = (await shop.sql(`SHOW CREATE TABLE ${table}`))[0]["Create Table"];
    wanted[table] = "TRUE";
  }
  for (const [table, condition] of Object.entries(wanted)) {
    dump.rows[table] = await shop.sql(`SELECT * FROM ${table} WHERE ${condition}`);
  }
  for (const option of dump.rows.wp_options) delete option.option_id;
  return dump;
}

const literal = (value) =>
  value === null ? "NULL" : `UNHEX('${Buffer.from(value).toString("hex")}')`;

/**
 * Puts a dump into a new shop, as if the plugin had just been updated. PHP's clock cannot be moved,
 * so the rows' times are. The shop has a new address, and its edge is gone.
 */
export async function loadShop(shop, { definitions, rows }, writtenAt: number): Promise<void> {
  const age = Math.floor((Date.now() - writtenAt) / SECOND);
  const statements = [
    ...Object.values(definitions),
    ...Object.entries(rows).flatMap(([table, all]) =>
      all.map((row) =>
        `REPLACE INTO ${table} (${Object.keys(row)}) VALUES (${Object.values(row).map(literal)})`
      )
    ),
    ...Object.entries(TIMES).flatMap(([table, columns]) =>
      columns.map((time) => `UPDATE ${table} SET ${time} = ${time} + ${age} WHERE ${time} > 0`)
    ),
  ];
  await shop.sql(statements.join(";\n"));
  await shop.php(
    `$addresses = array_map( 'bin2hex', $input );
    update_option( 'lintel_connection', $addresses + get_option( 'lintel_connection' ) );`,
    { home: shop.url, edge: "http://127.0.0.1:1" },
  );
}
