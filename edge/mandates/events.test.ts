import assert from "node:assert/strict";
import { inProcessEdge } from "../../tests/support/in-process.ts";
import { NO_LIMITS } from "../orders/fixtures.ts";
import { ledgerOf } from "../orders/ledger.ts";
import { settle } from "../orders/settle.ts";
import { intentsOf } from "../refunds/intents.ts";
import { intercepted } from "../storage/round-trips.ts";
import { eventsOf, TURN } from "./events.ts";

const SITE = "a".repeat(24);

/** Each prepares a mandate, and gives what brings the shop's news of it, and the codes then due. */
const STORIES = {
  async order(edge) {
    const ledger = ledgerOf(edge, SITE);
    const facts = { total: "10", currency: "EUR", country: "DE", lines: [] };
    const { hold } = await ledger.claim("agent/1", facts, NO_LIMITS, () => true);
    const news = { state: "ordered", total: "10", order: { id: "7", standing: "unpaid" } };
    return [(books) => settle(books, SITE, [hold], [news]), ["order_placed"]];
  },
  async refund(edge) {
    await intentsOf(edge, SITE).open("agent/1/refund");
    const news = { state: "refunded", repayment: "gateway", failures: 2 };
    return [
      (books) => intentsOf(books, SITE).settle("agent/1/refund", news),
      ["refund_failed", "refund_failed", "refund_made"],
    ];
  },
  async "lost refund"(edge) {
    await intentsOf(edge, SITE).open("agent/1/refund");
    const [entry] = await intentsOf(edge, SITE).all();
    return [(books) => intentsOf(books, SITE).abandon(entry), ["not_received"]];
  },
};

async function codesIn({ audit }) {
  return (await audit.read(SITE, { limit: 50 })).records.map(({ code }) => code).sort();
}

/** An instance that dies once it has made `writes` writes, to KV or to the audit log. */
function dyingAfter(writes, edge) {
  const write = (run) => writes-- > 0 ? run() : Promise.reject(new Error("killed"));
  return {
    clock: edge.clock,
    kv: intercepted(edge.kv, (kind, run) => kind === "commit" ? write(run) : run()),
    audit: { ...edge.audit, record: (...entry) => write(() => edge.audit.record(...entry)) },
  };
}

for (const [name, prepare] of Object.entries(STORIES)) {
  Deno.test(`${name}: news that several bring at once is recorded once`, async () => {
    await using app = await inProcessEdge();
    const [tell, expected] = await prepare(app.edge);
    await Promise.all([tell(app.edge), tell(app.edge), tell(app.edge)]);
    assert.deepEqual(await codesIn(app.edge), expected);
  });

  Deno.test(`${name}: wherever an instance dies, each event is recorded once`, async () => {
    for (let writes = 0, survived = false; !survived; writes++) {
      await using app = await inProcessEdge();
      const { edge } = app;
      const [tell, expected] = await prepare(edge);
      survived = await tell(dyingAfter(writes, edge)).then(() => true, () => false);
      await edge.audit.close();

      await tell(edge);
      app.skip(TURN);
      await Promise.all([eventsOf(edge, SITE).recover(), eventsOf(edge, SITE).recover()]);
      assert.deepEqual(await codesIn(edge), expected, `killed after ${writes} writes`);
      assert((await edge.kv.list({ prefix: ["mandate-events"] }).next()).done);
    }
  });
}
