import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { createBlobs } from "./blobs.ts";

Deno.test("a blob larger than a commit comes back whole, to its own site only", async () => {
  using kv = await Deno.openKv(":memory:");
  const blobs = createBlobs({ kv, clock: Date.now });
  const bytes = randomBytes(2_000_000);
  const name = await blobs.write("a", "segment", bytes);
  assert.equal(Buffer.compare(await blobs.read("a", name), bytes), 0);
  assert.equal(await blobs.read("b", name), undefined);

  await blobs.removeWhere("a", () => true);
  assert.equal(await blobs.read("a", name), undefined);
  assert.deepEqual(await Array.fromAsync(kv.list({ prefix: [] })), []);
});
