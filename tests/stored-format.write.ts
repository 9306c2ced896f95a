// Writes the data folder that tests/stored-format.test.ts opens, with a real shop:
//   node_modules/.bin/deno run -A tests/stored-format.write.ts
// A released version's folder is never written again: it stands for operators' databases.
import assert from "node:assert/strict";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { VERSION } from "../shared/version.ts";
import { asOperator } from "./support/deploy.ts";
import { OLDEST_DENO, oldestDeno } from "./long/oldest-deno.ts";
import { call } from "./support/agents.ts";
import { openShopForOrders } from "./support/buying.ts";
import { eventually } from "./support/eventually.ts";
import { inProcessEdge } from "./support/in-process.ts";
import { ROOT } from "./support/process.ts";
import { connectionOf, signedRequest } from "./support/signed.ts";

// A newer Deno reads what an older one stored, but not the other way round.
if (Deno.version.deno !== OLDEST_DENO) {
  const again = new Deno.Command(await oldestDeno(), { args: ["run", "-A", import.meta.filename] });
  Deno.exit((await again.spawn().status).code);
}

const folder = join(ROOT, "tests/fixtures/stored", VERSION);
const file = join(folder, "lintel.sqlite3");

await using setup = await openShopForOrders();
const { shop, edge, siteKey, paths } = setup;
const connection = await connectionOf(shop);

await call(paths.direct, "browse_catalog", { query: "mug" });
await asOperator(edge, "POST", "keys/rotate");
const skill = { name: "Gift wrap", mode: "webhook", endpoint: `${shop.url}/wp-json/gift-wrap` };
const created = await signedRequest(connection, "to-edge", "custom-skills/create", { skill })();
assert.equal(created.status, 200, created.text);

// The ticket is added after the first sync, so it is stored as a change to the snapshot.
await setup.turnOn();
const items = await setup.stock(5);
await eventually(() => call(paths.direct, "get_product", items[0]));
await call(paths.direct, "place_order", await setup.sign({ items }));
const invite = (await edge.invite()).split("/").at(-1);
await edge.stop();

using kv = await Deno.openKv(join(edge.data, "lintel.sqlite3"));
await using app = await inProcessEdge({ kv });
const exportKey = await app.addSite();
assert((await app.edge.sites.read(siteKey)).catalog.changes);

await rm(folder, { recursive: true, force: true });
await mkdir(folder, { recursive: true });
{
  // Copied without expiry times, which KV would apply by the real clock.
  using copy = await Deno.openKv(file);
  for await (const { key, value } of kv.list({ prefix: [] })) await copy.set(key, value);
}
const database = new DatabaseSync(file);
database.exec("PRAGMA journal_mode = DELETE");
database.close();

const facts = {
  written_at: new Date().toISOString(),
  shop_site: siteKey,
  shop_secret: connection.secret,
  export_site: exportKey,
  invite,
  ticket: items[0].id,
  audit_head: await app.edge.audit.head(siteKey),
};
await Deno.writeTextFile(join(folder, "facts.json"), `${JSON.stringify(facts, null, 2)}\n`);
console.log(`Wrote ${folder}`);
