import assert from "node:assert/strict";
import { tendCustomSkills } from "../edge/relay/upkeep.ts";
import { MINUTE } from "../shared/clock.ts";
import { BUILT_IN } from "../edge/skills/registry.ts";
import { BUILT_IN_SKILL_IDS, CUSTOM_SKILL_LIMITS } from "../shared/custom-skills.ts";
import { serve, siteOnEdge } from "./support/custom-skills.ts";
import { eventually } from "./support/eventually.ts";

const HOME = "https://shop.localhost";
const PRIVATE = "the endpoint's own text";

const test = (name, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

/** An endpoint that passes probes, and gives calls to `answer`. */
function endpoint(answer) {
  const server = serve(async (request) => {
    const message = await request.json();
    return request.headers.has("x-lintel-probe") ? new Response() : answer(message, request);
  });
  return Object.assign(server, { url: `http://hooks.shop.localhost:${server.addr.port}` });
}

function stream(start) {
  const body = new ReadableStream({ start: (controller) => void start(controller) });
  const headers = { "content-type": "text/event-stream" };
  return new Response(body.pipeThrough(new TextEncoderStream()), { headers });
}

const names = (tools) => tools.map(({ name }) => name);
const codeOf = (result) => result.isError && result.content[0].text.split(":")[0];

test("a bad endpoint gives a bounded error, is recorded, and holds up no other call", async () => {
  await using site = await siteOnEdge(HOME);
  const release = Promise.withResolvers();
  const rpc = (id, rest) => Response.json({ jsonrpc: "2.0", id, ...rest });
  const content = [{ type: "text", text: PRIVATE }];
  const faults = {
    slow: ["webhook", "timeout", () => release.promise.then(() => Response.json(PRIVATE))],
    endless: ["mcp", "timeout", () =>
      stream(async (controller) => {
        controller.enqueue(`: ${PRIVATE}\n\n`);
        await release.promise;
      })],
    flood: ["webhook", "too_large", () =>
      new Response(
        new ReadableStream({
          pull: (c) => c.enqueue(new TextEncoder().encode(PRIVATE.repeat(99))),
        }),
      )],
    huge: ["webhook", "too_large", () => Response.json(PRIVATE.repeat(10_000))],
    deep: ["webhook", "too_deep", () => new Response("[".repeat(30_000) + "]".repeat(30_000))],
    html: ["webhook", "not_json", () => new Response(`<p>${PRIVATE}`)],
    bad_event: ["mcp", "not_json", () => stream((c) => c.enqueue(`data: ${PRIVATE}\n\n`))],
    redirecting: ["webhook", "redirect", () => Response.redirect(`${server.url}/elsewhere`, 307)],
    crashing: ["webhook", "http_error", () => Response.json(PRIVATE, { status: 500 })],
    wrong_id: ["mcp", "wrong_id", () => rpc("another", { result: { content } })],
    rpc_error: ["mcp", "tool_error", ({ id }) => rpc(id, { error: { code: 1, message: PRIVATE } })],
    is_error: ["mcp", "tool_error", ({ id }) => rpc(id, { result: { content, isError: true } })],
    no_result: ["mcp", "bad_reply", ({ id }) => rpc(id, { note: PRIVATE })],
  };
  let arrived = 0;
  await using server = endpoint((message, request) => {
    const name = new URL(request.url).pathname.slice(1);
    arrived += Number(name in faults);
    return faults[name]?.[2](message) ?? Response.json({ quick: true });
  });
  using _ = { [Symbol.dispose]: release.resolve };
  const add = (name, mode) => site.add({ name, mode, endpoint: `${server.url}/${name}` });

  await add("quick", "webhook");
  for (const name of ["slow", "endless"]) await add(name, faults[name][0]);
  let stalled = true;
  const waiting = Promise.all([site.call("slow"), site.call("endless")]);
  waiting.then(() => stalled = false);
  await eventually(() => assert.equal(arrived, 2));

  const results = {};
  for (const [name, [mode]] of Object.entries(faults).slice(2)) {
    await add(name, mode);
    results[name] = await site.call(name);
    assert.equal((await site.settled(name)).state, "live", name);
    await site.act("delete", { id: name });
  }
  assert.deepEqual((await site.call("quick")).structuredContent, { quick: true });
  assert(stalled, "The other calls waited for the slow ones");
  [results.slow, results.endless] = await waiting;

  const records = await site.records();
  for (const [name, [, code]] of Object.entries(faults)) {
    const shown = JSON.stringify(results[name]);
    assert.equal(codeOf(results[name]), `endpoint_${code}`, name);
    assert(shown.length < 250 && !/own text|localhost/.test(shown), shown);
    const own = records.filter(({ skill }) => skill === name);
    assert.deepEqual(own.map((one) => [one.outcome, one.code]), [["error", `endpoint_${code}`]]);
  }
  assert.deepEqual(names(await site.tools()), ["quick"]);
});

test("a reply is cleaned, and an event stream is read up to its response", async () => {
  await using site = await siteOnEdge(HOME);
  const dirty = {
    "na\u202eme": "a\u0000b\u2066c",
    _meta: 1,
    "sill_\u200bmode": "discovery",
    list: [{ _meta: 1, kept: "line\nline" }],
  };
  await using server = endpoint(({ id, arguments: input }) => {
    if (!id) return input.list ? new Response("[1, 9007199254740993]") : Response.json(dirty);
    const event = (message) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n\r\n`;
    const events = "id: 1\ndata:\n\n" + event({ method: "notifications/progress" }) +
      event({ id, result: { content: [{ type: "text", text: "x\u202e", _meta: {} }] } });
    return stream((controller) => [...events].forEach((piece) => controller.enqueue(piece)));
  });
  await site.add({ name: "hook", mode: "webhook", endpoint: server.url });
  await site.add({ name: "tool", mode: "mcp", endpoint: server.url });

  const output = async (...call) => (await site.call(...call)).structuredContent;
  assert.deepEqual(await output("hook"), { name: "abc", list: [{ kept: "line\nline" }] });
  assert.deepEqual(await output("hook", { list: true }), { result: [1, "9007199254740993"] });
  assert.deepEqual(await output("tool"), { content: [{ type: "text", text: "x" }] });
});

test("an unreachable skill shows its reason, leaves the list and comes back by itself", async () => {
  await using site = await siteOnEdge(HOME);
  let reply = () => new Response("No such page", { status: 404 });
  await using server = serve(() => reply());
  const round = async () => {
    site.skip(MINUTE);
    await tendCustomSkills(site.edge, await site.edge.sites.read(site.key));
    return names(await site.tools());
  };
  const url = `http://shop.localhost:${server.addr.port}/hook`;
  const saved = await site.add({ name: "Fit", mode: "webhook", endpoint: url });
  assert.deepEqual([saved.state, saved.problem.code], ["unreachable", "not_found"]);
  assert.deepEqual(await round(), []);

  for (const status of [401, 404, 500]) {
    reply = () => Response.json({ error: "unknown skill" }, { status });
    assert.deepEqual(await round(), ["fit"]);
    reply = () => new Response(null, { status: 503 });
    assert.equal(codeOf(await site.call("fit")), "endpoint_gateway");
    assert.deepEqual(await site.tools(), []);
    assert.match((await site.settled("fit")).problem.message, /HTTP 503/);
  }

  reply = () => new Response("<!DOCTYPE html><title>Home</title>");
  assert.deepEqual(await round(), []);

  await server.shutdown();
  await site.act("probe", { id: "fit" });
  assert.equal((await site.settled("fit")).problem.code, "connection");
});

test("an endpoint that leads back to Lintel under another name is found out", async () => {
  await using site = await siteOnEdge(HOME);
  await using alias = serve(async (request) =>
    site.request(`/v1/mcp/${site.key}`, {
      method: "POST",
      headers: { "user-agent": request.headers.get("user-agent") },
      body: await request.text(),
    })
  );
  const url = `http://any.shop.localhost:${alias.addr.port}/mcp`;
  const saved = await site.add({ name: "loop", mode: "mcp", endpoint: url });
  assert.equal(saved.problem.code, "own_endpoint");
});

test("the owner names, edits, switches and deletes skills", async () => {
  await using site = await siteOnEdge(HOME);
  await using server = endpoint(({ arguments: input }) => Response.json(input));
  const advertised = { name: "Café’s 2nd Tasting!", mode: "advertised" };
  const id = "cafes_2nd_tasting";
  const saved = await site.add(advertised);
  assert.deepEqual([saved.skill_id, saved.state, saved.secret], [id, "live", undefined]);

  assert.deepEqual(BUILT_IN_SKILL_IDS, BUILT_IN.map(({ id }) => id));
  for (const skill_id of [...BUILT_IN_SKILL_IDS, "Upper", "9lives"]) {
    const skill = { ...advertised, skill_id };
    await assert.rejects(site.add(skill), { code: "bad_id" });
    await assert.rejects(site.act("update", { id, skill }), { code: "bad_id" });
  }
  await assert.rejects(site.add({ ...advertised, name: "Place order" }), /built-in/);
  await assert.rejects(site.add(advertised), { code: "id_taken" });
  await assert.rejects(site.act("rotate", { id }), { code: "no_endpoint" });

  const schema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
  const skill = {
    ...advertised,
    mode: "webhook",
    endpoint: server.url,
    description: "Books a tasting.",
    input_schema: JSON.stringify(schema, null, 2),
    read_only: true,
  };
  const { secret } = await site.act("update", { id, skill });
  assert.match(secret, /^whsec_/);
  assert.equal((await site.act("update", { id, skill })).secret, undefined);
  await site.settled(id);
  const stored = await Array.fromAsync(site.edge.kv.list({ prefix: [] }));
  assert(!Deno.inspect(stored, { depth: 9, strAbbreviateSize: Infinity }).includes(secret));

  const [tool] = await site.tools();
  assert.deepEqual(tool.inputSchema, schema);
  assert.deepEqual([tool.description, tool.annotations.readOnlyHint], [skill.description, true]);
  assert.match((await site.call(id, { n: "two" })).content[0].text, /^Invalid arguments.*#\/n/);
  assert.deepEqual((await site.call(id, { n: 2 })).structuredContent, { n: 2 });
  await assert.rejects(site.test(id, {}), { code: "bad_arguments" });
  assert.equal((await site.test(id, { n: 3 })).output, '{"n":3}');

  const { profile } = await site.edge.sites.read(site.key);
  const closings = {
    off: { settings: { ...profile.settings, skills: { [id]: false } } },
    paused: { settings: { ...profile.settings, paused: true } },
    coming_soon: { coming_soon: true },
  };
  for (const [state, change] of Object.entries(closings)) {
    await site.edge.sites.update(site.key, (s) => ({ ...s, profile: { ...profile, ...change } }));
    assert.equal((await site.settled(id)).state, state);
    assert.deepEqual(await site.tools(), []);
    assert.equal((await site.rpc("tools/call", { name: id })).json.error.message, "unknown_tool");
  }

  assert.deepEqual((await site.act("delete", { id })).skills, []);
  await assert.rejects(site.act("delete", { id }), { code: "unknown_skill" });
});

test("the most that custom skills may store leaves room for the largest profile", async () => {
  await using site = await siteOnEdge(HOME);
  const wide = (length) => "字".repeat(length);
  await using server = serve(() => Response.redirect(`${HOME}/${"x".repeat(500)}`));
  const form = (n, length) => ({
    name: `skill ${n}`,
    mode: "webhook",
    endpoint: `http://shop.localhost:${server.addr.port}/`,
    input_schema: JSON.stringify({ description: wide(length) }),
  });
  for (let n = 0; n < CUSTOM_SKILL_LIMITS.skills; n++) await site.add(form(n, 585));
  await assert.rejects(site.add(form(10, 0)), { code: "too_many" });
  await assert.rejects(site.act("update", { id: "skill_0", skill: form(0, 900) }), {
    code: "too_large",
  });

  const many = (length, make) => Array.from({ length }, (_, n) => make(n));
  const switches = Object.fromEntries(many(200, (n) => [`s${n}`.padEnd(64, "_"), true]));
  const full = await site.edge.sites.update(site.key, (current) => ({
    ...current,
    shop: { ...current.shop, problem: { code: "c".repeat(64), message: wide(1000) } },
    profile: {
      ...current.profile,
      name: wide(1000),
      tagline: wide(2000),
      settings: { ...current.profile.settings, skills: switches },
    },
    catalog: {
      ...current.catalog,
      facts: {
        country: "GB",
        sells_to: many(300, () => "GB"),
        ships_to: many(300, () => "GB"),
        payment_methods: many(30, () => wide(200)),
        pages: many(4, () => ({ kind: "terms", url: "u".repeat(2000) })),
      },
    },
  }));
  assert(full.customSkills.every(({ endpoint }) => endpoint.health.problem.message.length === 240));
});

test("calls to endpoints on the shop's host go two at a time, and all are answered", async () => {
  await using site = await siteOnEdge(HOME);
  let [running, most] = [0, 0];
  await using server = endpoint(async () => {
    most = Math.max(most, ++running);
    await new Promise((resolve) => setTimeout(resolve, 10));
    running--;
    return Response.json({});
  });
  await site.edge.sites.update(
    site.key,
    (current) => ({ ...current, shop: { ...current.shop, home: server.url } }),
  );
  const hooks = ["one", "two"];
  for (const name of hooks) {
    await site.add({ name, mode: "webhook", endpoint: `${server.url}/${name}` });
  }
  const results = await Promise.all(Array.from({ length: 32 }, (_, n) => site.call(hooks[n % 2])));
  assert.deepEqual([most, results.filter(codeOf)], [2, []]);
});

test("a proxied relay counts once, and a turn whose worker died is freed", async () => {
  await using site = await siteOnEdge(HOME);
  let [runs, counted] = [0, 0];
  await using server = endpoint(() => Response.json({ runs: ++runs }));
  await site.add({ name: "hook", mode: "webhook", endpoint: server.url });
  site.edge.limits.admitCall = () => ++counted > 0;
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "hook" } };
  const request = { address: "192.0.2.1", trusted_proxies: [], headers: {} };
  const leg = async (resume?) =>
    (await site.asPlugin("proxy/mcp", { ...request, body: btoa(JSON.stringify(message)), resume }))
      .json;

  const { result } = await leg({ token: (await leg()).token, reply: "" });
  assert.deepEqual(result.structuredContent, { runs: 1 });
  assert.deepEqual([counted, (await site.records()).length], [1, 1]);

  assert((await leg()).token);
  assert.equal(codeOf((await leg()).result), "busy");
  site.skip(MINUTE);
  assert((await leg()).token);
  assert.equal(runs, 1);
});
