import assert from "node:assert/strict";
import { NO_LIMITS } from "./fixtures.ts";
import { describeRules, judgeOrder } from "./guardrails.ts";

const ORDER = {
  total: "0.20",
  currency: "EUR",
  country: "DE",
  lines: [
    { ids: ["1", "11"], categories: ["7", "8"], quantity: 2 },
    { ids: ["2", "2"], categories: ["9"], quantity: 1 },
  ],
};
const USAGE = { spent: "0.10", open_orders: 2 };
const judge = (rules, order = {}) =>
  judgeOrder({ ...NO_LIMITS, ...rules }, { ...ORDER, ...order }, USAGE);

Deno.test("each guardrail allows its limit and stops what is past it", () => {
  const list = (mode, products, categories) => ({ mode, products, categories });
  for (
    const [rule, within, past] of [
      ["order_amount", { max: "0.2" }, { max: "0.19" }],
      // In floating point, 0.1 + 0.2 is above 0.3.
      ["daily_amount", { max: "0.3" }, { max: "0.29" }],
      ["quantity", { max: 3 }, { max: 2 }],
      ["products", list("only", ["2"], ["8"]), list("only", ["1"], [])],
      ["products", list("except", ["12"], ["6"]), list("except", ["11"], [])],
      ["destination", { countries: ["DE"] }, { countries: ["FR"] }],
      ["open_orders", { max: 3 }, { max: 2 }],
    ]
  ) {
    for (const otherwise of ["ask", "reject"]) {
      assert.equal(judge({ [rule]: { ...within, otherwise } }).outcome, "allow", rule);
      assert.equal(judge({ [rule]: { ...past, otherwise } }).outcome, otherwise, rule);
    }
  }
});

Deno.test("an order amount of zero stops even a free order", () => {
  const verdict = judge({ order_amount: { max: "0", otherwise: "ask" } }, { total: "0.00" });
  assert.equal(verdict.outcome, "ask");
});

Deno.test("the strictest outcome wins, and every rule is reported", () => {
  const verdict = judge({
    order_amount: { max: "0.01", otherwise: "ask" },
    quantity: { max: 1, otherwise: "reject" },
    open_orders: { max: 9, otherwise: "reject" },
  });
  assert.equal(verdict.outcome, "reject");
  assert.deepEqual(describeRules(verdict), [
    "order_amount:ask",
    "quantity:reject",
    "open_orders:allow",
  ]);
});

Deno.test("guardrails that cannot be applied reject", () => {
  for (const fault of [{ format: 2 }, { currency: "USD" }, { quantity: undefined }]) {
    assert.deepEqual(describeRules(judge(fault)), ["error:reject"]);
  }
});
