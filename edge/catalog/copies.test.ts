import assert from "node:assert/strict";
import { inProcessEdge } from "../../tests/support/in-process.ts";
import { idsFound } from "../search/fixtures.ts";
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
