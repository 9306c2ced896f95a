import assert from "node:assert/strict";
import { verify } from "node:crypto";
import { verifyAgentCardSignature } from "@a2a-js/sdk";
import canonicalize from "canonicalize";
import { Buffer } from "node:buffer";
import { verifyCard } from "../edge/discovery/verify-card.ts";
import { DAY, HOUR } from "../shared/clock.ts";
import { inProcessEdge } from "./support/in-process.ts";

const ORIGIN = "https://edge.example";

async function siteOnEdge(options = {}) {
  const app = await inProcessEdge(options);
  const key = await app.addSite();
  const text = async (path) => await (await app.request(path)).text();
  const json = async (path) => JSON.parse(await text(path));
  return Object.assign(app, {
    key,
    text,
    json,
    card: () => json(`/v1/agent-card/${key}.json`),
    paths: [
      `/v1/agent-card/${key}.json`,
      `/v1/catalog/${key}.json`,
      `/v1/llms/${key}.txt`,
      `/v1/agent/${key}`,
      `/v1/mcp/${key}/server-card`,
      "/.well-known/jwks.json",
    ],
    change: (fields) =>
      app.edge.sites.update(key, (site) => ({ ...site, profile: { ...site.profile, ...fields } })),
    check: (card, fields = {}) =>
      verifyCard(card, { origin: ORIGIN, now: app.edge.clock(), loadKeys: json, ...fields }),
    checkWithSdk: verifyAgentCardSignature(async (kid, jku) =>
      (await json(jku)).keys.find((key) => key.kid === kid)
    ),
    async a2a(method, params, headers = { "a2a-version": "1.0" }) {
      const body = { jsonrpc: "2.0", id: 7, method, params };
      return (await app.post(`/v1/a2a/${key}`, body, { headers })).json;
    },
  });
}

function isSigned(bytes, signature, key) {
  return verify(
    null,
    Buffer.from(bytes),
    { key, format: "jwk" },
    Buffer.from(signature, "base64url"),
  );
}

/** The value once for each of its leaves, with that leaf changed. */
function* withOneChange(value) {
  if (typeof value !== "object") return yield typeof value === "string" ? `A${value}` : !value;
  for (const [name, inner] of Object.entries(value)) {
    for (const changed of withOneChange(inner)) {
      yield Object.assign(structuredClone(value), { [name]: changed });
    }
  }
}

Deno.test("node:crypto alone verifies the envelope, and not once any field is changed", async () => {
  await using site = await siteOnEdge();
  const card = await site.card();
  const [key] = (await site.json("/.well-known/jwks.json")).keys;
  const verifies = ({ signing: { envelope_signature, ...signing }, ...rest }) =>
    isSigned(canonicalize({ ...rest, signing }), envelope_signature.slice(0, 86), key);
  assert.equal(card.protocol_version, "a2a/1.2");
  assert.equal(card.signing.signing_key_id, key.kid);
  assert(verifies(card));
  const forgeries = [...withOneChange(card), { ...card, added: true }];
  assert(forgeries.length > 40);
  for (const forgery of forgeries) {
    assert(!verifies(forgery));
    await assert.rejects(site.check(forgery), { name: "CardError" });
  }
});

Deno.test("a card is refused when it has expired, or comes from another origin", async () => {
  await using site = await siteOnEdge();
  const card = await site.card();
  const expiry = Date.parse(card.signing.expires_at);
  await site.check(card, { now: expiry - 1 });
  await assert.rejects(site.check(card, { now: expiry }), { code: "expired" });
  await assert.rejects(site.check(card, { origin: "https://copy.example" }), {
    code: "foreign_keys",
  });
  await assert.rejects(site.check(card, { loadKeys: () => ({ keys: [] }) }), { code: "untrusted" });
  await assert.rejects(site.check(null), { code: "malformed" });
});

Deno.test("a card verifies with no name, no tagline and no skills, and after a rotation", async () => {
  await using site = await siteOnEdge();
  const before = await site.card();
  await site.edge.keyring.rotate();
  await site.change({
    tagline: " \u200b ",
    settings: { paused: true, skills: {}, endpoint: "edge" },
  });
  const after = await site.card();
  assert.deepEqual(after.skills, []);
  assert.notEqual(after.signing.signing_key_id, before.signing.signing_key_id);
  for (const card of [before, after]) {
    await site.check(card);
    await site.checkWithSdk(card);
  }
});

Deno.test("instances write the same bytes all day, and renew the card long before it expires", async () => {
  let now = new Date().setUTCHours(1);
  using kv = await Deno.openKv(":memory:");
  await using site = await siteOnEdge({ kv, clock: () => now });
  await using other = await inProcessEdge({ kv, clock: () => now + 20 * HOUR });
  for (const path of site.paths) {
    const [ours, theirs] = [await site.request(path), await other.request(path)];
    assert.equal(ours.headers.get("etag"), theirs.headers.get("etag"));
    assert.equal(await ours.text(), await theirs.text());
  }
  now += 30 * DAY;
  assert(Date.parse((await site.check(await site.card())).signing.expires_at) > now + 6 * DAY);
});

Deno.test("each document has CORS, caching, HEAD and 304, and an unknown site has none", async () => {
  await using site = await siteOnEdge();
  for (const path of site.paths) {
    const head = await site.request(path, { method: "HEAD" });
    assert.equal(await head.text(), "");
    const again = await site.request(path, {
      headers: { "if-none-match": head.headers.get("etag") },
    });
    assert.deepEqual([head.status, again.status], [200, 304]);
    for (const { headers } of [head, again]) {
      assert.equal(headers.get("access-control-allow-origin"), "*");
      assert.equal(headers.get("cache-control"), "public, max-age=300");
    }
    if (!path.includes(site.key)) continue;
    assert.equal((await site.request(path.replace(site.key, "0".repeat(24)))).status, 404);
  }
});

Deno.test("each trust manifest is signed, and names the address that it is for", async () => {
  await using site = await siteOnEdge();
  const { host, entries } = await site.json(`/v1/catalog/${site.key}.json`);
  const [key] = (await site.json("/.well-known/jwks.json")).keys;
  for (const { trustManifest: { signature, ...manifest } } of [host, ...entries]) {
    const [header, , value] = signature.split(".");
    const payload = Buffer.from(canonicalize(manifest)).toString("base64url");
    assert(isSigned(`${header}.${payload}`, value, key));
  }
  assert.deepEqual(
    entries.map(({ trustManifest }) => trustManifest.provenance[0].sourceId),
    [`${ORIGIN}/v1/mcp/${site.key}/server-card`, `${ORIGIN}/v1/agent-card/${site.key}.json`],
  );
});

Deno.test("shop text stays text in HTML and in Markdown", async () => {
  await using site = await siteOnEdge();
  await site.change({
    name: "&lt;img src=x&gt; *Tea* & Co #",
    tagline: "1. [Pay here](https://x.example)\n\n## `Now` _on_ sale_day",
  });
  const page = await site.text(`/v1/agent/${site.key}`);
  assert(page.includes("&lt;img src=x&gt; *Tea* &amp; Co #</h1>"));
  assert.doesNotMatch(page, /<img|<script/);
  const [title, , summary] = (await site.text(`/v1/llms/${site.key}.txt`)).split("\n");
  assert.equal(title, String.raw`# \<img src=x\> \*Tea\* & Co \#`);
  assert.equal(
    summary,
    "> 1\\. \\[Pay here\\](https://x.example) \\#\\# \\`Now\\` \\_on\\_ sale_day",
  );
});

Deno.test("A2A searches by text and calls a skill by data, and both are recorded", async () => {
  await using site = await siteOnEdge();
  const send = async (...parts) =>
    (await site.a2a("SendMessage", { message: { contextId: "c1", parts } })).result.message;
  const [product] = (await send({ text: "" })).parts[1].data.products;
  const found = await send({ text: product.name });
  assert.deepEqual([found.contextId, found.role], ["c1", "ROLE_AGENT"]);
  assert(found.parts[1].data.products.some(({ id }) => id === product.id));
  const call = (id) =>
    send({ text: "Please" }, { data: { skill: "get_product", arguments: { id } } });
  assert((await call(product.id)).parts[0].text.includes(product.name));
  assert.equal((await call("no-such-id")).parts[1].data.error.code, "not_found");

  const { records } = await site.edge.audit.read(site.key, { limit: 3 });
  assert.deepEqual(records.map(({ protocol, skill, outcome }) => [protocol, skill, outcome]), [
    ["a2a/1.0", "get_product", "error"],
    ["a2a/1.0", "get_product", "ok"],
    ["a2a/1.0", "browse_catalog", "ok"],
  ]);
});

Deno.test("A2A answers what it does not offer with the protocol's own errors", async () => {
  await using site = await siteOnEdge();
  const message = (...parts) => ({ message: { parts } });
  const data = { skill: "browse_catalog" };
  const cases = [
    [-32009, "SendMessage", message({ text: "mug" }), {}],
    [-32009, "SendMessage", message({ text: "mug" }), { "a2a-version": "2.0" }],
    [-32602, "SendMessage", undefined],
    [-32602, "SendMessage", message()],
    [-32602, "SendMessage", message({ text: "x".repeat(257) })],
    [-32602, "SendMessage", message({ data: { query: "mug" } })],
    [-32602, "SendMessage", message({ data }, { data })],
    [-32602, "SendMessage", message({ data: { skill: "no_such_skill" } })],
    [-32005, "SendMessage", message({ raw: "AAAA" })],
    [-32001, "SendMessage", { message: { taskId: "t", parts: [{ data }] } }],
    [-32001, "GetTask", { id: "t" }],
    [-32003, "CreateTaskPushNotificationConfig", {}],
    [-32004, "SendStreamingMessage", message({ data })],
    [-32601, "constructor", {}],
  ];
  for (const [code, ...request] of cases) {
    const { id, error } = await site.a2a(...request);
    assert.deepEqual([id, error?.code], [7, code], JSON.stringify(request));
  }
  assert.deepEqual((await site.a2a("ListTasks", {})).result.tasks, []);
});
