import assert from "node:assert/strict";
import { toProduct } from "../edge/catalog/product.ts";
import { readProductExport } from "../edge/csv/mod.ts";
import expected from "./fixtures/awkward-shop/expected.json" with { type: "json" };
import fixture from "./fixtures/awkward-shop/shop.json" with { type: "json" };
import { loadAwkwardShop } from "./shop/awkward.ts";
import { shopTest, startShop } from "./shop/native.ts";

/** What the admin's Export button runs: batches written to a file, then the header put on top. */
const EXPORT = `
  require_once WC_ABSPATH . 'includes/admin/class-wc-admin-exporters.php';
  require_once WC_ABSPATH . 'includes/export/class-wc-product-csv-exporter.php';
  require_once WC_ABSPATH . 'includes/admin/class-wc-admin-brands.php';
  $columns = ( new WC_Product_CSV_Exporter() )->get_default_column_names();
  $page    = 0;
  do {
    $exporter = new WC_Product_CSV_Exporter();
    $exporter->set_column_names( $columns );
    $exporter->set_page( ++$page );
    $exporter->generate_file();
    $columns = $exporter->get_column_names();
  } while ( $exporter->get_percent_complete() < 100 );
  return $exporter->get_headers_row_file() . $exporter->get_file();`;

/** Where the shop charges a price that its overdue cron has yet to change, dates decide here. */
const PRICES_BY_DATE = { "sale-expired-no-cron": 2000, "sale-started-no-cron": 1300 };

function canBuy({ purchasable, stock: { status, count, max_per_order } }, quantity) {
  const enough = !count || count.backorders || quantity <= count.quantity;
  return purchasable && status !== "out_of_stock" && enough && quantity <= max_per_order;
}

shopTest("WooCommerce's own export reads as the shop that shoppers see", async (t) => {
  await using shop = await startShop({ plugin: "none" });
  const ids = await loadAwkwardShop(shop);
  await shop.php(
    `wp_set_object_terms( $input, 'Kiln, Ash & Co', 'product_brand' );
    $mug = wc_get_product( $input );
    $mug->set_global_unique_id( '4006381333931' );
    $mug->set_upsell_ids( array_map( 'wc_get_product_id_by_sku', array( 'CAB,2M', 'DRAFT' ) ) );
    $mug->set_description( wp_slash( "- One\\nC:\\\\new" ) );
    $mug->save();`,
    ids.products.mug,
  );
  const bytes = new TextEncoder().encode(await shop.php(EXPORT));
  const { listings, categories, currency } = readProductExport(bytes, { currency: "EUR" });
  const products = listings.map((listing) => toProduct(listing, { currency }));
  const offers = products.flatMap((product) => [product, ...product.variations]);
  const allIds = { ...ids.products, ...ids.variations };
  const offer = (key) => offers.find(({ id }) => id === String(allIds[key]));
  const observed = Object.entries(expected.profiles.eur_incl.products).filter(([key]) =>
    offer(key)
  );

  await t.step("only products that shoppers cannot find or choose are left out", () => {
    // An export has no column for a password, so that product cannot be told from the others.
    assert.deepEqual(
      Object.keys(allIds).filter((key) => !offer(key)).sort(),
      [
        "draft",
        "draft-parent",
        "draft-parent-m",
        "hidden",
        "private",
        "tee-l",
        "tee-xl",
        "trashed",
      ],
    );
  });

  await t.step("prices are those shown", () => {
    for (const [key, { shopper }] of observed.filter(([key]) => key !== "password")) {
      assert.equal(
        offer(key).price?.amount ?? null,
        PRICES_BY_DATE[key] ?? shopper.price_minor,
        key,
      );
    }
  });

  await t.step("what can be bought is what the cart took", () => {
    for (const [key, { shopper }] of observed) {
      if (key === "password" || offer(key).kind === "variable") continue;
      for (const [quantity, bought] of Object.entries(shopper.can_buy)) {
        assert.equal(canBuy(offer(key), Number(quantity)), bought, `${quantity} of ${key}`);
      }
    }
  });

  await t.step("names, SKUs and options are those the owner typed", () => {
    for (const { key, name, sku, variations = [] } of fixture.products) {
      if (!offer(key)) continue;
      assert.equal(offer(key).name, name);
      if (sku) assert.equal(offer(key).sku, sku);
      for (const variation of variations.filter(({ key }) => offer(key))) {
        assert.deepEqual(
          offer(variation.key).choices,
          offer(key).options.map(({ name }) => variation.attributes[name] || null),
        );
        assert.equal(offer(key).options.length, Object.keys(variation.attributes).length);
      }
    }
  });

  await t.step("descriptions, categories, brands and links arrive", () => {
    assert.equal(
      offer("messy-text").description,
      "First paragraph.\nSecond mentions zanzibar.\nBuilder text\nReal caption\nOne\nTwo\n" +
        "Fits [30 cm] rails.",
    );
    assert.deepEqual(
      categories.map(({ name }) => name).sort(),
      fixture.categories.map(({ name }) => name).sort(),
    );
    const { brands, gtin, upsells, description } = offer("mug");
    assert.deepEqual({ brands, gtin, upsells, description }, {
      brands: ["Kiln, Ash & Co"],
      gtin: "4006381333931",
      upsells: [offer("angle").id],
      description: "- One\nC:\\new",
    });
  });
});
