import assert from "node:assert/strict";
import fc from "fast-check";
import { Decimal, isIsoCurrency, Money, toMoney } from "./money.ts";

const SEEDED = { seed: 3, numRuns: 1000 };

function format(code, decimals, prefix = "") {
  return { code, decimals, decimal_separator: ".", thousand_separator: ",", prefix, suffix: "" };
}

const EUR = { ...format("EUR", 2), decimal_separator: ",", thousand_separator: ".", suffix: " €" };

Deno.test("amounts are in ISO minor units, and displayed as the shop does", () => {
  const examples = [
    ["1234.56", EUR, 123456, "1.234,56 €"],
    ["0.125", EUR, 13, "0,13 €"],
    ["1.005", EUR, 101, "1,01 €"],
    ["999.995", EUR, 100000, "1.000,00 €"],
    ["0", EUR, 0, "0,00 €"],
    ["-5", EUR, -500, "-5,00 €"],
    ["-0.001", EUR, 0, "0,00 €"],
    ["19.49", format("JPY", 0, "¥"), 19, "¥19"],
    ["19.01", format("JPY", 2, "¥"), 20, "¥19.01"],
    ["1980", format("JPY", 2, "¥"), 1980, "¥1,980.00"],
    ["19.99", format("KWD", 3), 19990, "19.990"],
    ["19.5", format("USD", 0, "$"), 2000, "$20"],
    ["0.00012", format("BTC", 8), 12000, "0.00012000"],
    ["1000", { ...EUR, thousand_separator: "$&" }, 100000, "1$&000,00 €"],
  ];
  for (const [decimal, shop, amount, display] of examples) {
    assert.deepEqual(toMoney(decimal, shop), { amount, currency: shop.code, display });
  }
});

Deno.test("only plain decimals and ISO codes are taken as such", () => {
  for (const text of ["", "1e3", "1,5", ".5", "NaN", " 1", "1".repeat(13)]) {
    assert.equal(Decimal.safeParse(text).success, false, text);
  }
  assert.deepEqual(["EUR", "eur", "BTC"].map(isIsoCurrency), [true, false, false]);
});

const SCALE = 10n ** 12n;
const EXPONENTS = { JPY: 0n, EUR: 2n, KWD: 3n };

/** Trillionths, often ending in zeros, so that exact halves come up. */
const trillionths = fc.tuple(fc.bigInt(0n, SCALE * SCALE - 1n), fc.bigInt(0n, 12n))
  .map(([value, zeros]) => value - value % 10n ** zeros);
const shops = fc.tuple(fc.constantFrom(...Object.keys(EXPONENTS)), fc.integer({ min: 0, max: 6 }))
  .map(([code, decimals]) => format(code, decimals));

function written(value) {
  return `${value / SCALE}.${String(value % SCALE).padStart(12, "0")}`;
}

Deno.test("amount and display agree with integer arithmetic", () => {
  fc.assert(
    fc.property(trillionths, shops, (value, shop) => {
      const step = SCALE / 10n ** BigInt(shop.decimals);
      const steps = (value + step / 2n) / step;
      const minorUnit = SCALE / 10n ** EXPONENTS[shop.code];
      const money = Money.parse(toMoney(written(value), shop));
      assert.equal(BigInt(money.amount), (steps * step + minorUnit - 1n) / minorUnit);
      assert.equal(BigInt(money.display.replace(/\D/g, "")), steps);
      assert.match(money.display, /^\d{1,3}(,\d{3})*(\.\d+)?$/);
      assert.equal(money.display.split(".")[1]?.length ?? 0, shop.decimals);
    }),
    SEEDED,
  );
});

Deno.test("a discount mirrors the charge that it undoes", () => {
  fc.assert(
    fc.property(trillionths, shops, (value, shop) => {
      const [charge, discount] = ["", "-"].map((sign) => toMoney(sign + written(value), shop));
      assert.equal(charge.amount + discount.amount, 0);
    }),
    SEEDED,
  );
});
