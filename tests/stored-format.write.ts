// Writes, with a real shop, the stored data that tests/stored-format*.test.ts open:
//   node_modules/.bin/deno run -A tests/stored-format.write.ts
// A released version's folder is never written again: it stands for people's databases.
import assert from "node:assert/strict";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { draft } from "../edge/audit/entry.ts";
import { prepareParcel } from "../edge/audit/inbox.ts";
import { call as auditEntry } from "../edge/audit/test-kit.ts";
import { eventsOf } from "../edge/mandates/events.ts";
import { NO_LIMITS } from "../edge/orders/fixtures.ts";
import { ledgerOf } from "../edge/orders/ledger.ts";
import { DAY } from "../shared/clock.ts";
import { VERSION } from "../shared/version.ts";
import { OLDEST_DENO, oldestDeno } from "./long/oldest-deno.ts";
import { call } from "./support/agents.ts";
import { onInstance } from "./support/buying.ts";
import { asOperator } from "./support/deploy.ts";
import { eventually } from "./support/eventually.ts";
import { inProcessEdge } from "./support/in-process.ts";
import { ROOT } from "./support/process.ts";
import { openShopForRefunds } from "./support/refunds.ts";
import { connectionOf, signedRequest } from "./support/signed.ts";
import { dumpShop } from "./support/stored-shop.ts";

// A newer Deno reads what an older one stored, but not the other way round.
if (Deno.version.deno !== OLDEST_DENO) {
  const again = new Deno.Command(await oldestDeno(), { args: ["run", "-A", import.meta.filename] });
  Deno.exit((await again.spawn().status).code);
}

/** A custom skill, and a search on each side of a change of keys. */
async function browse({ shop, edge, paths }) {
  const connection = await connectionOf(shop);
  await call(paths.direct, "browse_catalog", { query: "mug" });
  await asOperator(edge, "POST", "keys/rotate");
  await call(paths.direct, "browse_catalog", { query: "cap" });
  const skill = { name: "Gift wrap", mode: "webhook", endpoint: `${shop.url}/wp-json/gift-wrap` };
  const created = await signedRequest(connection, "to-edge", "custom-skills/create", { skill })();
  assert.equal(created.status, 200, created.text);
  return { shop_secret: connection.secret, skill_secret: JSON.parse(created.text).secret };
}

/** An order that is paid, and one that waits for the owner. */
async function buy(setup) {
  const { shop, edge, siteKey, paths } = setup;
  await setup.turnOn();
  // The ticket is added after the first sync, so it is stored as a change to the snapshot.
  const items = await setup.stock(5);
  await eventually(() => call(paths.direct, "get_product", items[0]));
  const purchase = await setup.sign({ items });
  const { order, order_token, total } = await call(paths.direct, "place_order", purchase);
  await shop.admin("PUT", `/wc/v3/orders/${order.id}`, { set_paid: true });
  await setup.settings({
    guardrails: { ...NO_LIMITS, order_amount: { max: "0", otherwise: "ask" } },
  });
  await call(paths.direct, "place_order", await setup.sign({ items }));
  const spent = await eventually(() =>
    onInstance(edge.data, async (instance) => {
      const ledger = ledgerOf(instance, siteKey);
      assert.deepEqual((await ledger.holds()).map(({ state }) => state), ["paid", "waiting"]);
      return (await ledger.usage()).spent;
    })
  );
  return { ticket: items[0].id, purchase, order: order.id, order_token, total, spent };
}

/** A shopper's consent, a refund that was made, and one that waits for the owner. */
async function refund(setup) {
  await setup.settings({ skills: { request_refund: true } });
  const [order] = await setup.orders({});
  const made = await setup.signRefund({ order, amount: 500 });
  await setup.decide((await setup.send("direct", made)).id);
  await setup.assertEnding(made, "refund_made");
  const waiting = await setup.signRefund({ order, amount: 100 });
  assert.equal((await setup.send("direct", waiting)).status, "awaiting_approval");
  const tokens = await setup.tokens("direct", "orders:refund");
  return { refunds: { made, waiting }, client_id: setup.client.id, tokens };
}

/** A site whose log has lived: pruned, erased and limited, with a call still in its inbox. */
async function longLivedSite(kv) {
  let now = Date.now() - 400 * DAY;
  await using app = await inProcessEdge({ kv, clock: () => now });
  const { audit } = app.edge;
  const key = await app.addSite();
  for (const [query, daysAgo] of [["pruned", 400], ["erased", 2], ["kettle", 1], ["kettle", 0]]) {
    now = Date.now() - daysAgo * DAY;
    const params = { name: "browse_catalog", arguments: { query } };
    await app.post(`/v1/mcp/${key}`, { jsonrpc: "2.0", id: 1, method: "tools/call", params });
    if (query === "erased") await audit.eraseSearches(key);
  }
  audit.countRateLimited(key);
  await audit.prune(key);
  const unchained = [draft(auditEntry(), app.edge.vault.deriveKey("any"))];
  await prepareParcel(app.edge, key, "another instance", unchained).commit.commit();
  return key;
}

/** An event that its instance did not live to record. */
async function leaveEventOwed(kv, siteKey) {
  const audit = { record: () => Promise.reject(new Error("killed")) };
  const event = { skill: "place_order", outcome: "refused", code: "not_ordered", reference: "a/1" };
  await assert.rejects(
    eventsOf({ kv, audit, clock: Date.now }, siteKey).commitWith(kv.atomic(), [event]),
    /killed/,
  );
}

/** Copies in the order of writing, and without expiry times, which KV would apply by the real clock. */
async function copyStore(kv, file) {
  const all = await Array.fromAsync(kv.list({ prefix: [] }));
  const commits = Map.groupBy(all, ({ versionstamp }) => versionstamp);
  {
    using copy = await Deno.openKv(file);
    for (const [, entries] of [...commits].sort(([a], [b]) => a < b ? -1 : 1)) {
      await entries.reduce((commit, { key, value }) => commit.set(key, value), copy.atomic())
        .commit();
    }
  }
  const database = new DatabaseSync(file);
  database.exec("PRAGMA journal_mode = DELETE");
  database.close();
}

await using setup = await openShopForRefunds();
const { shop, edge, siteKey } = setup;
const story = { ...await browse(setup), ...await buy(setup), ...await refund(setup) };
const invite = (await edge.invite()).split("/").at(-1);
await shop.php("return Lintel\\Audit\\Witness::look( Lintel\\Connection::current() );");
await edge.stop();
// With the edge away, a change stays in the outbox.
await shop.admin("PUT", `/wc/v3/products/${story.ticket}`, { name: "Late ticket" });

using kv = await Deno.openKv(join(edge.data, "lintel.sqlite3"));
await leaveEventOwed(kv, siteKey);
const facts = {
  ...story,
  edge_url: edge.url,
  shop_site: siteKey,
  export_site: await longLivedSite(kv),
  invite,
  audit_head: await onInstance(edge.data, ({ audit }) => audit.head(siteKey)),
  written_at: new Date().toISOString(),
};

const folder = join(ROOT, "tests/fixtures/stored", VERSION);
await rm(folder, { recursive: true, force: true });
await mkdir(folder, { recursive: true });
await copyStore(kv, join(folder, "lintel.sqlite3"));
for (const [name, value] of Object.entries({ facts, wordpress: await dumpShop(shop) })) {
  await Deno.writeTextFile(join(folder, `${name}.json`), `${JSON.stringify(value, null, 2)}\n`);
}
console.log(`Wrote ${folder}`);
