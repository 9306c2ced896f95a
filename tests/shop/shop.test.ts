import assert from "node:assert/strict";
import expected from "../fixtures/awkward-shop/expected.json" with {
  type: "json",
};
import { applyProfile, loadAwkwardShop } from "./awkward.ts";
import { shopTest, startShop } from "./native.ts";
import { generateProducts, seedProducts } from "./seed.ts";

async function storeProducts(shop, query) {
  const response = await fetch(
    `${shop.url}/wp-json/wc/store/v1/products?per_page=100&${query}`,
  );
  return {
    total: Number(response.headers.get("x-wp-total")),
    products: await response.json(),
  };
}

Deno.test("a generated catalog depends only on its seed", () => {
  const products = generateProducts(1, 2000);
  assert.deepEqual(generateProducts(1, 50), products.slice(0, 50));
  assert.notDeepEqual(generateProducts(2, 50), products.slice(0, 50));
  assert.equal(new Set(products.map(({ sku }) => sku)).size, 2000);
  assert(
    new Set(products.flatMap(({ description }) => description.split(/\W+/)))
      .size > 3000,
  );
});

shopTest("the test shop serves WordPress and contains it", async () => {
  await using shop = await startShop({
    woocommerce: false,
    plugin: "none",
    path: "/store",
  });
  assert.equal(
    (await shop.admin("GET", "/wp/v2/users/me?context=edit")).username,
    "admin",
  );
  assert.equal((await fetch(`${shop.url}/hello-world/`)).status, 200);

  const remove = shop.muPlugin("teapot", "http_response_code( 418 ); exit;");
  assert.equal((await fetch(`${shop.url}/`)).status, 418);
  remove();

  await shop.stopPhp();
  assert.equal((await fetch(`${shop.url}/`)).status, 502);
  await shop.startPhp();
  assert.equal((await fetch(`${shop.url}/`)).status, 200);

  // The filter alone is asked, so that a broken guard still sends nothing.
  await assert.rejects(
    shop.php(
      `return apply_filters( 'pre_http_request', false, [], 'https://shop.example/' );`,
    ),
    /only loopback/,
  );
  await shop.php(`wp_mail( 'a@shop.example', $input, 'Text' );`, "Grüße");
  assert.deepEqual(shop.mail().map(({ subject }) => subject), ["Grüße"]);
  assert.deepEqual(shop.phpErrors(), []);

  await assert.rejects(
    shop.php("no_such_function();"),
    /undefined function no_such_function/,
  );
  assert.match(shop.phpErrors()[0], /no_such_function/);
  await assert.rejects(shop.sql("SELECT 1; SELECT * FROM nowhere"), /nowhere/);
}, { woocommerce: false });

shopTest("WooCommerce lists, searches and prices seeded products", async () => {
  await using shop = await startShop({ plugin: "none" });
  const generated = generateProducts(1, 300);
  const ids = await seedProducts(shop, generated);
  const cents = (price) => price.replace(".", "");

  const { total, products } = await storeProducts(shop, "orderby=id&order=asc");
  assert.equal(total, 300);
  assert(products.some(({ type }) => type === "variable"));
  assert.deepEqual(
    products.map((
      p,
    ) => [p.id, p.sku, p.prices.price, p.is_in_stock, p.variations.length]),
    generated.slice(0, 100)
      .map((
        p,
        i,
      ) => [ids[i], p.sku, cents(p.price), p.stock > 0, p.variations.length]),
  );

  const filters = {
    "search=teapot": (p) => p.name.includes("Teapot"),
    "category=kitchen": (p) => p.category[0] === "Kitchen",
    "max_price=1000": (p) => Number(p.price) <= 10,
    "stock_status[]=outofstock": (p) => p.stock === 0,
  };
  for (const [query, matches] of Object.entries(filters)) {
    assert.equal(
      (await storeProducts(shop, query)).total,
      generated.filter(matches).length,
      query,
    );
  }
  assert.deepEqual(shop.phpErrors(), []);
});

shopTest(
  "the loaded awkward shop shows the prices that were observed in it",
  async () => {
    await using shop = await startShop({ plugin: "none" });
    const { products, variations } = await loadAwkwardShop(shop);
    const ids = { ...products, ...variations };

    for (const [name, profile] of Object.entries(expected.profiles)) {
      await applyProfile(shop, name);
      const priced = Object.entries(profile.products)
        .filter(([, { shopper }]) => typeof shopper.price_minor === "number");
      const shown = await shop.php(
        `wp_set_current_user( 0 );
      return array_map( function ( $id ) {
        $html = preg_replace( '~<del.*?</del>~s', '', wc_get_product( $id )->get_price_html() );
        return html_entity_decode( wp_strip_all_tags( $html ) );
      }, $input );`,
        priced.map(([key]) => ids[key]),
      );
      priced.forEach(([key, { shopper }], index) => {
        const text = shown[index];
        assert(
          shopper.price_shown.every((price) => text.includes(price)),
          `${name} ${key}: ${text}`,
        );
      });
    }
    assert.deepEqual(shop.phpErrors(), []);
  },
);
