import assert from "node:assert/strict";
import { inProcessEdge } from "../../tests/support/in-process.ts";
import { idsFound } from "../search/fixtures.ts";
import { rounds } from "../upkeep/rounds.ts";
import { importExport } from "./import.ts";

const exportOf = (id, name) =>
  new TextEncoder().encode(`ID,Type,Name,Regular price\n${id},simple,${name},5\n`);

Deno.test("a replaced catalog serves those who hold it, and is freed when they let go", async () => {
  await using app = await inProcessEdge();
  const { copies, sites } = app.edge;
  const key = await app.addSite(exportOf(1, "Oak lamp"));
  const open = async (holds) => await copies.open(await sites.read(key), holds);

  const [first, second] = [new DisposableStack(), new DisposableStack()];
  const [old] = await Promise.all([open(first), open(second)]);
  await importExport(app.edge, key, exportOf(2, "Brass lamp"), "USD");
  const current = await open(first);
  first.dispose();
  assert.deepEqual([old, current].map((index) => idsFound(index, { query: "lamp" })), [["1"], [
    "2",
  ]]);

  second.dispose();
  assert.throws(() => old.byId("1"), /detached/);
  assert.equal(current.byId("2").name, "Brass lamp", "the cache holds the one in use");
});

Deno.test("a record that is out of date is served from the newer copy, which stays", async () => {
  await using app = await inProcessEdge();
  const { copies, sites } = app.edge;
  const key = await app.addSite(exportOf(1, "Oak lamp"));
  const stale = await sites.read(key);
  await importExport(app.edge, key, exportOf(2, "Brass lamp"), "USD");
  using holds = new DisposableStack();
  const first = await copies.open(stale, holds);
  assert.equal(first.byId("2").name, "Brass lamp");
  assert.equal(await copies.open(stale, holds), first);
});

Deno.test("what a sync writes after its site has left is erased, even if it was killed", async () => {
  await using app = await inProcessEdge();
  const { blobs, lifecycle } = app.edge;
  const key = await app.addSite();
  await lifecycle.retire(key, "revoked");
  await importExport(app.edge, key, exportOf(1, "Oak lamp"), "USD");
  assert.deepEqual(await blobs.list(key), []);

  await blobs.writeJson(key, "page", ["Oak lamp"]);
  for (const { run } of rounds) await run(app.edge);
  assert.deepEqual(await blobs.list(key), []);
});
