import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { DAY } from "../../shared/clock.ts";
import { inProcessEdge, OPERATOR_SECRET } from "../../tests/support/in-process.ts";
import { recordMany, verifiedCount } from "../audit/test-kit.ts";
import { importExport } from "../catalog/import.ts";
import { intercepted } from "../storage/round-trips.ts";

const headers = { authorization: `Bearer ${OPERATOR_SECRET}` };
const backUp = async (app) => await (await app.request("/v1/operator/backup", { headers })).text();
const restore = (app, file) => app.post("/v1/operator/restore", file, { headers });
const dump = ({ edge }) =>
  Array.fromAsync(edge.kv.list({ prefix: [] }), ({ key, value }) => ({ key, value }));
const exportOf = (name) => new TextEncoder().encode(`Type,Name,Regular price\nsimple,${name},5\n`);

async function names(app, key) {
  const params = { name: "browse_catalog", arguments: {} };
  const reply = await app.post(`/v1/mcp/${key}`, {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params,
  });
  return reply.json.result?.structuredContent.products.map(({ name }) => name);
}

async function verified({ edge }, key) {
  const jwks = await edge.keyring.jwks({ fresh: true });
  return await verifiedCount(edge.audit, key, { jwks });
}

/** An edge whose backup has several pages, and is larger than any other request may be. */
async function usedEdge() {
  const app = await inProcessEdge();
  const key = await app.addSite();
  await names(app, key);
  await app.edge.keyring.rotate();
  await names(app, key);
  await app.edge.blobs.write(key, "noise", randomBytes(1_500_000));
  await app.edge.kv.set(["later", 1n], new Deno.KvU64(7n));
  await app.edge.kv.set(["later"], { at: new Date(0), absent: undefined, broken: "\ud800" });
  await app.edge.audit.close();
  return { ...app, key };
}

Deno.test("a restored database is the same as the one backed up, which is unreadable", async () => {
  await using old = await usedEdge();
  await using fresh = await inProcessEdge();
  const file = await backUp(old);
  assert(!file.includes(old.key));
  // As a file comes back from Windows.
  assert.deepEqual((await restore(fresh, `\ufeff${file.replaceAll("\n", "\r\n")}`)).json, {
    sites: 1,
  });
  assert.deepEqual(await dump(fresh), await dump(old));
  assert.deepEqual(await names(fresh, old.key), await names(old, old.key));
  assert.equal(await verified(fresh, old.key), 3);
});

Deno.test("a backup has the calls that were answered and not yet chained", async () => {
  await using first = await inProcessEdge();
  await using second = await inProcessEdge({ kv: first.edge.kv });
  await using fresh = await inProcessEdge();
  const key = await first.addSite();
  for (const app of [first, second, first, second]) await names(app, key);
  await restore(fresh, await backUp(first));
  assert.equal(await verified(fresh, key), 4);
});

Deno.test("only the operator may back up or restore", async () => {
  await using app = await inProcessEdge();
  assert.equal((await app.request("/v1/operator/backup")).status, 401);
  assert.equal((await app.post("/v1/operator/restore", await backUp(app))).status, 401);
});

Deno.test("a database in use is not overwritten", async () => {
  await using app = await usedEdge();
  const before = await dump(app);
  assert.equal((await restore(app, await backUp(app))).json.code, "in_use");
  assert.deepEqual(await dump(app), before);
});

Deno.test("a file that is not a whole backup is refused, and leaves nothing", async () => {
  await using old = await usedEdge();
  await using fresh = await inProcessEdge();
  const file = await backUp(old);
  const lines = file.trimEnd().split("\n");
  const cases = [
    [lines.slice(0, -1).join("\n"), /cut off after line/],
    [file.slice(0, file.length / 2), /cut off or damaged at line/],
    [lines.toSpliced(2, 1).join("\n"), /damaged at line 3\./],
    [lines.with(-1, (await backUp(old)).split("\n").at(-2)).join("\n"), /damaged/],
    [file.replace('"format":1', '"format":2'), /format 2/],
    ["", /not a Lintel backup/],
    ["x".repeat(3_000_000), /not a Lintel backup/],
  ];
  for (const [text, message] of cases) {
    assert.match((await restore(fresh, text)).json.message, message);
    assert.deepEqual(await dump(fresh), []);
  }
  await using other = await inProcessEdge({ env: { LINTEL_ENCRYPTION_KEY: "k".repeat(32) } });
  assert.match((await restore(other, file)).json.message, /another LINTEL_ENCRYPTION_KEY/);
});

Deno.test("wherever a restore is interrupted, the same command finishes it", async () => {
  await using old = await inProcessEdge();
  const keys = [await old.addSite(exportOf("Anvil")), await old.addSite(exportOf("Bell"))];
  await names(old, keys[0]);
  const file = await backUp(old);
  for (let allowed = 0, status = 0; status !== 200; allowed++) {
    using kv = await Deno.openKv(":memory:");
    let left = allowed;
    const dying = intercepted(kv, (kind, run) => {
      if (kind === "commit") left--;
      return left < 0 ? Promise.reject(new Error("stopped")) : run();
    });
    await using first = await inProcessEdge({ kv: dying });
    await using second = await inProcessEdge({ kv });
    ({ status } = await restore(first, file));
    if (status !== 200) assert.deepEqual((await restore(second, file)).json, { sites: 2 });
    assert.deepEqual(await names(second, keys[1]), ["Bell"]);
    assert.equal(await verified(second, keys[0]), 1);
  }
});

Deno.test("what an instance signs with the key it had before a restore still verifies", async () => {
  await using old = await usedEdge();
  await using fresh = await inProcessEdge();
  await using other = await inProcessEdge({ kv: fresh.edge.kv });
  await other.edge.keyring.signer();
  await restore(fresh, await backUp(old));
  await names(other, old.key);
  assert.equal(await verified(fresh, old.key), 3);
});

Deno.test("calls, pruning, a new key and a new catalog at any point of a backup do no harm", async () => {
  for (let moment = 0, reads = Infinity; moment < reads; moment++) {
    await using live = await inProcessEdge({ env: { LINTEL_AUDIT_RETENTION_DAYS: "1" } });
    const key = await live.addSite(exportOf("Anvil"));
    await recordMany(live.edge.audit, 2, undefined, key);
    live.skip(2 * DAY);
    await recordMany(live.edge.audit, 3, undefined, key);
    reads = 0;
    const busy = intercepted(live.edge.kv, async (_kind, run) => {
      if (reads++ === moment) {
        await live.edge.keyring.rotate();
        await importExport(live.edge, key, exportOf("Bell"), "USD");
        await recordMany(live.edge.audit, 4, undefined, key);
        await live.edge.audit.prune(key);
      }
      return run();
    });
    await using source = await inProcessEdge({ kv: busy });
    await using fresh = await inProcessEdge();
    assert.equal((await restore(fresh, await backUp(source))).status, 200);
    const [name] = await names(fresh, key);
    assert.match(name, /^(Anvil|Bell)$/);
    assert(await verified(fresh, key) >= 4, `after read ${moment}`);
  }
});
