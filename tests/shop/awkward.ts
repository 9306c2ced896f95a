import { join } from "node:path";
import fixture from "../fixtures/awkward-shop/shop.json" with { type: "json" };
import type { Shop } from "./native.ts";
import { SCRIPTS } from "./site.ts";

export type ProfileName = keyof typeof fixture.profiles;

/** WordPress's ids, by the fixture's keys; categories by slug. */
export type AwkwardIds = Record<
  "products" | "variations" | "categories",
  Record<string, number>
>;

/** Fills an empty shop with the awkward fixture, under the profile "eur_incl". */
export async function loadAwkwardShop(shop: Shop): Promise<AwkwardIds> {
  await applyProfile(shop, "eur_incl");
  return await shop.php(
    `require $input['script']; return Lintel\\Tests\\AwkwardShop\\load( $input['fixture'] );`,
    { script: join(SCRIPTS, "awkward-shop.php"), fixture },
  );
}

/** Saves the fixture's settings with one profile's changes, so that the usual hooks run. */
export async function applyProfile(
  shop: Shop,
  name: ProfileName,
): Promise<void> {
  await shop.php(
    `foreach ( $input as $name => $value ) {
      update_option( "woocommerce_$name", $value );
    }
    foreach ( wc_get_products( array( 'type' => 'variable', 'limit' => -1, 'return' => 'ids' ) ) as $id ) {
      delete_transient( "wc_var_prices_$id" );
      delete_transient( "wc_product_children_$id" );
    }
    WC_Cache_Helper::get_transient_version( 'product', true );
    WC_Cache_Helper::get_transient_version( 'shipping', true );`,
    { ...fixture.settings, ...fixture.profiles[name] },
  );
}
