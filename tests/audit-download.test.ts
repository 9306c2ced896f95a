import assert from "node:assert/strict";
import { downloadLink } from "../edge/admin/audit-download.ts";
import { MINUTE } from "../shared/clock.ts";
import { inProcessEdge } from "./support/in-process.ts";

Deno.test("a download link works for five minutes, unaltered, while its site lasts", async () => {
  await using app = await inProcessEdge();
  const key = await app.addSite();
  async function status(url) {
    const response = await app.request(url);
    await response.text();
    return response.status;
  }
  const { url } = downloadLink(app.edge, key, "csv");
  app.skip(4 * MINUTE);
  assert.equal(await status(url), 200);
  assert.equal(await status(url.replace("v1.", "v1.AAAA")), 404);
  app.skip(MINUTE);
  assert.equal(await status(url), 404);

  const fresh = downloadLink(app.edge, key, "bundle");
  await app.edge.lifecycle.retire(key, "revoked");
  assert.equal(await status(fresh.url), 404);
});
