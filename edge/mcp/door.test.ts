import assert from "node:assert/strict";
import { MINUTE } from "../../shared/clock.ts";
import { inProcessEdge } from "../../tests/support/in-process.ts";
import { LIMITS } from "../pipeline/rate-limits.ts";

const MODERN = "2026-07-28";

async function site(options?) {
  const app = await inProcessEdge(options);
  const key = await app.addSite();
  const send = (body, init?) => app.post(`/v1/mcp/${key}`, body, init);
  const message = (method, params?) => ({ jsonrpc: "2.0", id: 7, method, params });
  const ask = (method, params?, init?) => send(message(method, params), init);
  const modern = (method, params = {}, headers = {}, version = MODERN) => {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": version,
      "io.modelcontextprotocol/clientCapabilities": {},
      "io.modelcontextprotocol/clientInfo": { name: "modern-agent", version: "1" },
    };
    const all = {
      "mcp-protocol-version": version,
      "mcp-method": method,
      "mcp-name": params.name,
      ...headers,
    };
    const set = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
    return ask(method, { ...params, _meta }, { headers: set });
  };
  const records = async () => (await app.edge.audit.read(key, { limit: 200 })).records.reverse();
  return { ...app, key, send, message, ask, modern, records };
}

const failure = ({ status, json }) => [status, json.error?.code];
const browse = (args = {}) => ({ name: "browse_catalog", arguments: args });
const names = ({ json }) => json.result.tools.map((tool) => tool.name);

Deno.test("initialize echoes a handshake revision, and never answers the modern one", async () => {
  await using s = await site();
  const answers = {
    "2025-03-26": "2025-03-26",
    "2025-06-18": "2025-06-18",
    "2025-11-25": "2025-11-25",
  };
  const others = { [MODERN]: "2025-11-25", "2024-11-05": "2025-11-25" };
  for (const [protocolVersion, expected] of Object.entries({ ...answers, ...others })) {
    const { json } = await s.ask("initialize", { protocolVersion });
    assert.equal(json.result.protocolVersion, expected);
    assert.deepEqual(json.result.capabilities, { tools: { listChanged: false } });
  }
  assert.deepEqual(failure(await s.modern("initialize")), [404, -32601]);
});

Deno.test("only initialize carries the deprecation headers, which link to the policy", async () => {
  await using s = await site();
  const { headers } = await s.ask("initialize", { protocolVersion: "2025-11-25" });
  assert.equal(headers.get("deprecation"), "@1785196800");
  assert.equal(headers.get("sunset"), "Fri, 28 Jul 2028 23:59:59 GMT");
  const [, link] = headers.get("link").match(/^<(.+)>; rel="deprecation"/);
  assert.match(await (await s.request(link)).text(), /until at least 28 July 2028/);

  for (
    const reply of [
      await s.ask("tools/list"),
      await s.ask("ping"),
      await s.modern("server/discover"),
    ]
  ) {
    assert.deepEqual(
      ["deprecation", "sunset", "link"].filter((name) => reply.headers.has(name)),
      [],
    );
  }
});

Deno.test("modern results are stamped, and lists say how long to keep them", async () => {
  await using s = await site();
  const { result } = (await s.modern("server/discover")).json;
  assert.deepEqual(result.supportedVersions, [MODERN, "2025-11-25", "2025-06-18", "2025-03-26"]);
  for (const { json } of [await s.modern("server/discover"), await s.modern("tools/list")]) {
    assert.equal(json.result.resultType, "complete");
    assert.equal(json.result.cacheScope, "public");
    assert.equal(json.result._meta["io.modelcontextprotocol/serverInfo"].name, "localhost/store");
  }
  assert.deepEqual(Object.keys((await s.ask("tools/list")).json.result), ["tools"]);
});

Deno.test("modern headers must agree with the body", async () => {
  await using s = await site();
  const wrapped = (name) => `=?base64?${btoa(name)}?=`;
  for (
    const headers of [
      { "mcp-protocol-version": undefined },
      { "mcp-protocol-version": "2025-11-25" },
      { "mcp-method": undefined },
      { "mcp-method": "TOOLS/CALL" },
      { "mcp-name": undefined },
      { "mcp-name": "get_product" },
      { "mcp-name": wrapped("get_product") },
      { "mcp-name": "=?base64?!?=" },
    ]
  ) assert.deepEqual(failure(await s.modern("tools/call", browse(), headers)), [400, -32020]);

  const { json } = await s.modern("tools/call", browse(), {
    "mcp-name": wrapped("browse_catalog"),
  });
  assert.equal(json.result.structuredContent.products.length, 10);
});

Deno.test("versions and methods that are not served get each era's own error", async () => {
  await using s = await site();
  const future = await s.modern("tools/list", {}, {}, "2099-01-01");
  assert.deepEqual(failure(future), [400, -32022]);
  assert.equal(future.json.error.data.requested, "2099-01-01");
  const bare = await s.ask("tools/list", {}, { headers: { "mcp-protocol-version": MODERN } });
  assert.deepEqual(failure(bare), [400, -32602]);
  assert.deepEqual(failure(await s.modern("ping")), [404, -32601]);
  assert.deepEqual(failure(await s.ask("resources/list")), [200, -32601]);
  assert.deepEqual((await s.ask("ping")).json, { jsonrpc: "2.0", id: 7, result: {} });
  const notified = await s.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  assert.deepEqual([notified.status, notified.text], [202, ""]);
});

Deno.test("what is not JSON-RPC is a 400, and other HTTP methods are a 405", async () => {
  await using s = await site();
  for (const body of ["", "{", "\u0000"]) {
    assert.deepEqual(failure(await s.send(body)), [400, -32700]);
  }
  for (
    const body of ["null", "1", "{}", "[]", { ...s.message("ping"), jsonrpc: "1.0" }, {
      ...s.message("ping"),
      id: {},
    }]
  ) {
    assert.deepEqual(failure(await s.send(body)), [400, -32600]);
  }
  for (const method of ["GET", "DELETE", "PUT"]) {
    assert.equal((await s.request(`/v1/mcp/${s.key}`, { method })).status, 405);
  }
  assert.equal((await s.request(`/v1/mcp/${s.key}`, { method: "OPTIONS" })).status, 204);
});

Deno.test("a body may be 64 KB and 32 deep, and no more, chunked or not", async () => {
  await using s = await site();
  const padded = (bytes) => JSON.stringify(s.message("ping")).padEnd(bytes);
  const sized = (bytes) => s.send(padded(bytes), { headers: { "content-length": String(bytes) } });
  const chunked = (bytes) => s.send(new Blob([padded(bytes)]).stream());
  for (const send of [sized, chunked]) {
    assert.equal((await send(65_536)).status, 200);
    assert.equal((await send(65_537)).status, 413);
  }
  const nested = (depth) =>
    s.ask("ping", JSON.parse("[".repeat(depth - 1) + "]".repeat(depth - 1)));
  assert.equal((await nested(32)).status, 200);
  assert.deepEqual(failure(await nested(33)), [400, -32600]);
});

Deno.test("unknown, malformed and revoked keys answer alike", async () => {
  await using s = await site();
  await s.edge.lifecycle.retire(s.key, "revoked");
  for (const key of [s.key, "0".repeat(24), "no", "%00", "x".repeat(5000)]) {
    const { status, text } = await s.post(`/v1/mcp/${key}`, s.message("tools/list"));
    const expected =
      '{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"site not found"}}';
    assert.deepEqual([status, text], [404, expected]);
    assert.equal(await (await s.request(`/v1/mcp/${key}/server-card`)).text(), expected);
  }
});

Deno.test("calls that cannot be made are refused as the revision says, and recorded", async () => {
  await using s = await site();
  const unknown = await s.ask("tools/call", { name: "nope" });
  assert.deepEqual([...failure(unknown), unknown.json.error.message], [
    200,
    -32602,
    "unknown_tool",
  ]);
  assert.deepEqual(failure(await s.ask("tools/call")), [200, -32602]);
  for (const name of ["place_order", "request_refund"]) {
    const { status, json } = await s.ask("tools/call", { name });
    assert.deepEqual([status, json.error.message], [404, "site not found"]);
  }
  const invalid = (version) =>
    s.ask("tools/call", browse({ limit: 51 }), { headers: { "mcp-protocol-version": version } });
  assert.deepEqual(failure(await invalid("2025-06-18")), [200, -32602]);
  const { result } = (await invalid("2025-11-25")).json;
  assert.deepEqual([result.isError, result.structuredContent], [true, undefined]);
  assert.match(result.content[0].text, /limit: /);

  assert.deepEqual((await s.records()).map(({ outcome, code }) => `${outcome} ${code}`), [
    ...Array(2).fill("refused unknown_skill"),
    ...Array(2).fill("refused no_store"),
    ...Array(2).fill("refused invalid_arguments"),
  ]);
});

Deno.test("a call is in the log by the time it is answered", async () => {
  await using s = await site();
  const { result } = (await s.modern("tools/call", browse({ query: "decaf" }))).json;
  assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
  const [{ skill, protocol, caller, outcome, search }] = await s.records();
  assert.deepEqual({ skill, protocol, caller, outcome, search }, {
    skill: "browse_catalog",
    protocol: "mcp/2026-07-28",
    caller: "modern-agent",
    outcome: "ok",
    search: { words: "decaf", found: result.structuredContent.total },
  });
});

Deno.test("a call that cannot be recorded is not answered", async () => {
  using real = await Deno.openKv(":memory:");
  let broken = false;
  const kv = new Proxy(real, {
    get: (_, name) =>
      name === "atomic" && broken
        ? () => {
          throw new Error("KV is down");
        }
        : real[name].bind(real),
  });
  await using s = await site({ kv });
  broken = true;
  const reply = await s.ask("tools/call", browse());
  broken = false;
  assert.deepEqual(failure(reply), [503, -32603]);
  assert.doesNotMatch(reply.text, /products|KV/);
});

Deno.test("batches are for 2025-03-26 alone, and bounded", async () => {
  await using s = await site();
  const batch = [s.message("ping"), { jsonrpc: "2.0", method: "x" }, {
    ...s.message("tools/call", browse()),
    id: 8,
  }, 5];
  const { json } = await s.send(batch);
  assert.deepEqual(json.map(({ id, error }) => [id, error?.code]), [
    [7, undefined],
    [8, undefined],
    [null, -32600],
  ]);
  const later = await s.send(batch, { headers: { "mcp-protocol-version": "2025-06-18" } });
  assert.deepEqual(failure(later), [400, -32600]);
  assert.equal((await s.send(Array(20).fill(batch[0]))).json.length, 20);
  assert.deepEqual(failure(await s.send(Array(21).fill(batch[0]))), [400, -32600]);
});

Deno.test("sill_scope narrows the list, fails open, and logs what it drops", async () => {
  await using s = await site();
  const list = (sill_scope) => s.ask("tools/list", { _meta: { sill_scope } });
  const all = await s.ask("tools/list");
  assert.deepEqual(names(await list(["get_product", "other", "browse_catalog"])), [
    "browse_catalog",
    "get_product",
  ]);
  assert.deepEqual(names(await list(["other"])), []);
  assert.deepEqual(names(await list(["a".repeat(64)])), []);
  for (const scope of [[], "get_product", null, {}]) {
    assert.equal((await list(scope)).text, all.text);
  }
  for (const params of [5, [], { _meta: "x" }]) {
    assert.equal((await s.ask("tools/list", params)).text, all.text);
  }
  assert.deepEqual(s.logs, []);

  const invalid = [1, null, "Get_Product", "9x", "", "a".repeat(65)];
  assert.equal((await list(invalid)).text, all.text);
  const filler = Array.from({ length: 31 }, (_, n) => `skill_${n}`);
  assert.deepEqual(names(await list([...invalid, ...filler, "recommend", "get_product"])), [
    "recommend",
  ]);
  assert.deepEqual(s.logs.at(-1), {
    level: "info",
    event: "sill_scope_entries_dropped",
    site: s.key,
    kept: 32,
    dropped: { not_string: 2, malformed: 3, too_long: 1, over_limit: 1 },
  });
  const outside = await s.ask("tools/call", { ...browse(), _meta: { sill_scope: ["recommend"] } });
  assert.ok(outside.json.result.structuredContent);
});

async function repeat(times, send) {
  const replies = await Promise.all(Array.from({ length: times }, (_, n) => send(n)));
  return replies.filter(({ json }) => json.result).length;
}

Deno.test("discovery is limited for each site and caller, whatever headers it forges", async () => {
  await using s = await site();
  const forged = (n) => ({
    headers: { "x-forwarded-for": `198.51.100.${n}`, "x-real-ip": `198.51.100.${n}` },
  });
  assert.equal(
    await repeat(130, (n) => s.ask("tools/list", {}, forged(n))),
    LIMITS.discoveryPerCaller,
  );
  assert.deepEqual((await s.ask("initialize")).json.error, {
    code: -32603,
    message: "rate_limited",
    data: { retry_after_seconds: 60 },
  });
  assert.ok((await s.ask("tools/list", {}, { from: "192.0.2.2" })).json.result);
  assert.ok((await s.post(`/v1/mcp/${await s.addSite()}`, s.message("tools/list"))).json.result);
  assert.ok((await s.ask("tools/call", browse())).json.result);
  s.skip(MINUTE);
  assert.ok((await s.ask("tools/list")).json.result);
});

Deno.test("a noisy caller leaves the site's allowance to the others, which has an end", async () => {
  await using s = await site();
  const { callsPerCaller, callsPerSite } = LIMITS;
  const from = (address) => () => s.ask("tools/call", browse({ limit: 1 }), { from: address });
  assert.equal(await repeat(callsPerCaller + 50, from("192.0.2.1")), callsPerCaller);
  const left = callsPerSite - callsPerCaller;
  assert.equal(await repeat(left + 10, (n) => from(`198.51.100.${n % 20}`)()), left);
  const today = (await s.edge.audit.dailyTotals(s.key, 2)).filter((day) => day.calls > 0).at(-1);
  assert.deepEqual([today.calls, today.rate_limited], [callsPerSite, 60]);
});

Deno.test("an edge on loopback takes only loopback origins and hosts; a public one, any", async () => {
  await using local = await site({ env: { LINTEL_URL: "http://127.0.0.1:8787" } });
  await using open = await site();
  const status = async (s, headers) => (await s.ask("ping", {}, { headers })).status;
  assert.equal(
    await status(local, { origin: "http://localhost:3000", host: "127.0.0.1:8787" }),
    200,
  );
  assert.equal(await status(local, { origin: "https://other.example" }), 403);
  assert.equal(await status(local, { host: "other.example" }), 403);
  assert.equal(await status(open, { origin: "https://other.example" }), 200);
  assert.equal(await status(open, { origin: "not an origin" }), 403);
});

Deno.test("every tool has schemas that strict clients take, and names a sibling", async () => {
  await using s = await site();
  const { tools } = (await s.ask("tools/list")).json.result;
  for (const { name, description, inputSchema, outputSchema, annotations } of tools) {
    assert.ok(tools.some((other) => other.name !== name && description.includes(other.name)), name);
    assert.deepEqual([inputSchema.type, inputSchema.additionalProperties, outputSchema.type], [
      "object",
      false,
      "object",
    ]);
    assert.equal(annotations.readOnlyHint, true);
    JSON.stringify([inputSchema, outputSchema], (key, value) => {
      assert.notEqual(key, "$ref");
      if (key === "required") assert.ok(Array.isArray(value));
      if (value?.type === "array") assert.ok(value.items);
      return value;
    });
  }
});
