import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { inProcessEdge, OPERATOR_SECRET } from "../../tests/support/in-process.ts";
import { inviteId, inviteKvKey } from "../sites/invites.ts";
import { ATTEMPT_WINDOW, MAX_ATTEMPTS } from "./attempts.ts";

const submit = (app, secret, from?) =>
  app.request("/setup", { method: "POST", body: new URLSearchParams({ secret }), from });

Deno.test("the pages are uncached, and their policy allows their own style alone", async () => {
  await using app = await inProcessEdge();
  const pages = [app.request("/"), app.request("/setup"), submit(app, OPERATOR_SECRET)];
  for (const page of await Promise.all(pages)) {
    const style = (await page.text()).match(/<style>(.*)<\/style>/s)[1];
    const hash = createHash("sha256").update(style).digest("base64");
    const policy = page.headers.get("content-security-policy");
    assert.ok(policy.startsWith(`default-src 'none'; style-src 'sha256-${hash}';`));
    assert.equal(page.headers.get("cache-control"), "no-store");
  }
});

Deno.test("the secret, as pasted, gives an invite as often as wanted", async () => {
  await using app = await inProcessEdge();
  for (let round = 0; round <= MAX_ATTEMPTS; round++) {
    const page = await (await submit(app, ` ${OPERATOR_SECRET}\n`)).text();
    const token = page.match(/https:\/\/edge\.example\/invite\/(\w+)/)[1];
    assert.ok((await app.edge.kv.get(inviteKvKey(inviteId(token)))).value);
    assert.ok(!page.includes(OPERATOR_SECRET));
  }
});

Deno.test("wrong secrets lock out their sender for a while, even sent at once", async () => {
  let now = 0;
  await using app = await inProcessEdge({ clock: () => now });
  const replies = await Promise.all(Array.from({ length: 8 }, () => submit(app, "wrong")));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [
    403,
    403,
    403,
    403,
    403,
    429,
    429,
    429,
  ]);
  assert.equal((await submit(app, OPERATOR_SECRET)).status, 429);
  assert.deepEqual(await Array.fromAsync(app.edge.kv.list({ prefix: ["invites"] })), []);
  assert.equal((await submit(app, OPERATOR_SECRET, "192.0.2.2")).status, 201);
  now += ATTEMPT_WINDOW;
  assert.equal((await submit(app, OPERATOR_SECRET)).status, 201);
});
