import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { bundleLines, verifyLines } from "../../edge/audit/test-kit.ts";
import observed from "../fixtures/awkward-shop/expected.json" with { type: "json" };
import { rpc } from "../support/agents.ts";
import { eventually } from "../support/eventually.ts";

/** What a shopper pays for the awkward shop's mug, in cents. */
export const MUG_PRICE = observed.profiles.eur_incl.products.mug.shopper.price_minor;

/** A call that fails through a fault of the edge's own looks like any other, except in its log. */
export function assertNoErrors(logs, isExpected = (_entry) => false) {
  assert.deepEqual(logs.filter((entry) => entry.level === "error" && !isExpected(entry)), []);
}

/**
 * Keeps calling. Each of `kinds` is `{endpoint, name, args, check}`, and `check` throws if an answer
 * is wrong. A call may fail, but not hang.
 */
export function keepCalling(kinds, { callersEach = 1, pause = 20 } = {}) {
  const answered = [];
  const wrong = [];
  const counts = kinds.map(() => 0);
  let failures = 0;
  let running = true;

  async function caller({ endpoint, name, args, check }, index) {
    while (running) {
      // A record keeps the caller's name, so a new name each time identifies the call.
      const id = crypto.randomUUID();
      const reply = await rpc(endpoint, "tools/call", { name, arguments: args }, {
        "user-agent": id,
      })
        .catch(() => undefined);
      const answer = reply?.result?.structuredContent;
      if (reply?.result) answered.push(id);
      if (!answer) failures++;
      try {
        if (answer) check(answer);
        // A stock check that says it is not live is right, but is not full service.
        if (answer && answer.live !== false) counts[index]++;
      } catch (error) {
        wrong.push(`${name}: ${error.message}`);
      }
      await sleep(answer ? pause : 100);
    }
  }
  const callers = kinds.flatMap((kind, index) =>
    Array.from({ length: callersEach }, () => caller(kind, index))
  );

  async function stop() {
    running = false;
    await Promise.all(callers);
  }

  return {
    stop,
    failures: () => failures,
    /** Waits until every kind of call has been fully answered `count` more times. */
    async served(count = 5) {
      const goals = counts.map((n) => n + count);
      await eventually(
        () => assert(counts.every((n, index) => n >= goals[index]), `${counts} of ${goals}`),
        {
          timeout: 90_000,
        },
      );
    },
    /** Stops, and checks that no answer was wrong, and that each is in the site's log once. */
    async verify({ audit, keyring }, key) {
      await stop();
      assert.deepEqual(wrong, []);
      const lines = await bundleLines(audit, key);
      await verifyLines(lines, { jwks: await keyring.jwks({ fresh: true }) });
      const ids = lines.flatMap((line) =>
        JSON.parse(line).record?.caller.match(/^[0-9a-f-]{36}$/) ?? []
      );
      const logged = new Set(ids);
      assert.equal(logged.size, ids.length, "A call was recorded twice");
      assert.deepEqual(answered.filter((id) => !logged.has(id)), []);
      console.log(`${answered.length} calls answered, all in the log; ${failures} failed`);
    },
    [Symbol.asyncDispose]: stop,
  };
}

/** A search of the sample shop. */
export const decafSearch = (endpoint) => ({
  endpoint,
  name: "browse_catalog",
  args: { query: "decaf" },
  check: ({ products: [{ sku, price }] }) => assert.deepEqual([sku, price.amount], ["DECAF", 1100]),
});

/** A search and a stock check of the awkward shop's mug, at each endpoint. */
export function mugCalls(...endpoints) {
  function checkMug({ name, price }) {
    assert.deepEqual([name, price.amount, price.currency], ["Plain Mug", MUG_PRICE, "EUR"]);
  }
  return endpoints.flatMap((endpoint) => [
    {
      endpoint,
      name: "browse_catalog",
      args: { query: "mug plain" },
      check: ({ products }) => checkMug(products[0]),
    },
    {
      endpoint,
      name: "check_availability",
      args: { items: [{ sku: "MUG" }, { sku: "DRAFT" }] },
      check({ items }) {
        assert.deepEqual(items.map(({ status }) => status), ["in_stock", "not_found"]);
        checkMug(items[0]);
      },
    },
  ]);
}
