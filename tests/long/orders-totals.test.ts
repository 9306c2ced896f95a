import assert from "node:assert/strict";
import fc from "fast-check";
import { applyProfile } from "../shop/awkward.ts";
import { shopTest } from "../shop/native.ts";
import { call } from "../support/agents.ts";
import { openShopForOrders, SHOPPER } from "../support/buying.ts";

const PROFILES = ["eur_incl", "eur_entered_ex_shown_incl", "usd_ex", "jpy_0", "jpy_2", "kwd_3"];

const baskets = fc.record({
  items: fc.uniqueArray(
    fc.record({
      sku: fc.constantFrom("UNTRACKED", "REDUCED-TAX", "THREE-DECIMALS", "EXPENSIVE", "EBOOK"),
      quantity: fc.integer({ min: 1, max: 13 }),
    }),
    { minLength: 1, selector: ({ sku }) => sku },
  ),
  coupon: fc.constant("ten"),
}, { requiredKeys: ["items"], noNullPrototype: true });

const destinations = fc.constantFrom(
  { country: "DE", postcode: "10115" },
  { country: "FR", postcode: "75001" },
  { country: "US", state: "California", postcode: "94103" },
  { country: "JP", state: "JP13", postcode: "100-0001" },
);

shopTest("a mandate for exactly the quote buys the basket, in any currency", async (t) => {
  await using setup = await openShopForOrders();
  const { shop, paths, sign } = setup;
  for (const [seed, profile] of PROFILES.entries()) {
    await t.step(profile, async () => {
      await applyProfile(shop, profile);
      // Saving the guardrails again puts them in the new currency.
      await setup.turnOn();
      for (
        const [basket, destination] of fc.sample(fc.tuple(baskets, destinations), {
          seed,
          numRuns: 12,
        })
      ) {
        const { total } = await call(paths.direct, "quote_cart", { ...basket, destination });
        const args = await sign({ ...basket, billing_address: { ...SHOPPER, ...destination } }, {
          intent: { max_amount: total.amount, currency: total.currency },
        });
        const placed = await call(paths.proxied, "place_order", args).catch(String);
        assert.deepEqual(
          placed.total ?? placed,
          total,
          JSON.stringify([basket, destination, placed, total]),
        );
      }
    });
  }
  assert.deepEqual(shop.phpErrors(), []);
});
