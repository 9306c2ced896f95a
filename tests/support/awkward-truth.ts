import assert from "node:assert/strict";
import fixture from "../fixtures/awkward-shop/shop.json" with { type: "json" };
import observed from "../fixtures/awkward-shop/expected.json" with { type: "json" };

export const PROFILES = Object.keys(observed.profiles);

/** A shopper cannot find a hidden product, though its link works, so agents do not see it. */
const isHidden = (product, shopper) =>
  shopper.page !== "product" || product.catalog_visibility === "hidden";

/** The shop's pages join an amount to its symbol with a no-break space; plain text has a plain one. */
const shown = ({ price_shown }) => price_shown.map((text) => text.replace("\u00a0", " "));

function assertPrice(price, shopper, label) {
  assert.equal(price?.display, shown(shopper)[0], label);
  if (!shopper.price_not_whole_in_iso) {
    assert.equal(price?.amount ?? null, shopper.price_minor, label);
  }
}

/** What was posted for an option set to "Any", when the shop was observed. */
const ANY = { Colour: "Black & White" };

/**
 * Checks every answer about the awkward shop against what a shopper saw under one profile.
 * `call(skill, args)` gives a skill's answer, and throws where it has none.
 */
export async function assertTruth(call, ids, profile) {
  const seen = observed.profiles[profile].products;
  const found = async (search) => (await call("browse_catalog", { ...search, limit: 50 })).products;
  const inCategory = {};
  for (const { slug } of fixture.categories) inCategory[slug] = await found({ category: slug });

  async function assertBuying(item, shopper, label) {
    for (const [quantity, can] of Object.entries(shopper.can_buy)) {
      const { items: [answer] } = await call("check_availability", {
        items: [{ ...item, quantity: Number(quantity) }],
      });
      assert.equal(answer.available, can, `${label} × ${quantity}`);
      if (!can) continue;
      assertPrice(answer.price, shopper, label);
      const amount = shopper.stock_text[0]?.match(/^(\d+) in stock/)?.[1];
      if (amount || profile === "stock_amounts_hidden") {
        assert.equal(answer.quantity_available, amount && Number(amount), label);
      }
    }
  }

  async function assertProduct(product) {
    const label = `${profile}: ${product.key}`;
    const { shopper, variations = {} } = seen[product.key];
    const id = String(ids.products[product.key]);
    const among = (products) => products.some((card) => card.id === id);
    const hidden = isHidden(product, shopper);

    assert.equal(
      among(await found({ query: shopper.search_term })),
      !hidden && shopper.in_search,
      label,
    );
    const categories = Object.keys(inCategory).filter((slug) => among(inCategory[slug]));
    assert.deepEqual(categories.sort(), hidden ? [] : shopper.in_categories.toSorted(), label);

    if (hidden) {
      const items = [
        { id },
        { sku: product.sku },
        ...Object.keys(variations).map((key) => ({ id: String(ids.variations[key]) })),
      ];
      for (const answer of (await call("check_availability", { items })).items) {
        assert.deepEqual(answer, { status: "not_found", available: false }, label);
      }
      for (const item of items) await assert.rejects(call("get_product", item), /not_found/, label);
      return;
    }

    const details = await call("get_product", { id });
    assert.equal(details.name, product.name, label);
    assertPrice(details.price, shopper, label);
    assert.equal(details.price_max?.display, shown(shopper)[1], label);
    await assertBuying({ id }, shopper, label);

    for (const [key, { shopper }] of Object.entries(variations)) {
      const id = String(ids.variations[key]);
      const group = details.variations.find(({ items }) => items.some((item) => item.id === id));
      assert.equal(group !== undefined, shopper.offered, `${label} ${key}`);
      assertPrice(group?.price, shopper, `${label} ${key}`);
      const { attributes } = product.variations.find((variation) => variation.key === key);
      const options = Object.fromEntries(
        Object.entries(attributes).map(([name, value]) => [name, value || ANY[name]]),
      );
      await assertBuying({ id, options }, shopper, `${label} ${key}`);
      await assertBuying({ id: details.id, options }, shopper, `${label} ${key} by options`);
    }
  }

  await Promise.all(fixture.products.map(assertProduct));
}
