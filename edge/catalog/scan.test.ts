import assert from "node:assert/strict";
import recording from "../../tests/fixtures/recorded/awkward-shop.json" with { type: "json" };
import { inProcessEdge } from "../../tests/support/in-process.ts";
import { readResult } from "../connector/messages.ts";
import { continueScan, newScan } from "./scan.ts";

const PAGES = 230;

Deno.test("a scan of several segments that keeps failing ends with each product once", async () => {
  await using app = await inProcessEdge();
  const { sites, blobs, copies } = app.edge;
  const page = readResult("scan", JSON.stringify({ result: recording.scan }));
  const key = await app.addSite();
  await sites.update(key, (site) => ({
    ...site,
    shop: { home: "https://shop.example" },
    catalog: { ...site.catalog, scan: newScan(page.fingerprint, 0) },
  }));

  // Inside a segment, at the end of one, and just after.
  const failures = new Set([40, 100, 101, 215]);
  const listing = page.listings.find(({ kind }) => kind === "simple");
  function ask(_site, _operation, { after }) {
    if (failures.delete(after)) return Promise.reject(new Error("cut off"));
    const last = after + 1;
    const listings = [{ ...listing, id: String(last) }];
    return Promise.resolve({ ...page, listings, passed: 1, remaining: PAGES - last, last });
  }
  const edge = { ...app.edge, connector: { ask }, instanceId: "one" };
  while (failures.size > 0) await assert.rejects(continueScan(edge, key), /cut off/);
  await continueScan(edge, key);

  const site = await sites.read(key);
  using holds = new DisposableStack();
  const ids = [...(await copies.open(site, holds)).products()].map(({ id }) => Number(id));
  assert.deepEqual(ids, Array.from({ length: PAGES }, (_, n) => n + 1));
  const { segments } = site.catalog.snapshot;
  assert.equal(segments.length, 3);
  assert.deepEqual((await blobs.list(key)).map(({ name }) => name).sort(), segments.toSorted());
});
