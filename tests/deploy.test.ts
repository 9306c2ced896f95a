import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { STOP_WAITS } from "../edge/lifetime.ts";
import { LIMITS } from "../edge/pipeline/rate-limits.ts";
import { intercepted } from "../edge/storage/round-trips.ts";
import { SECOND } from "../shared/clock.ts";
import { asOperator, startAsOnDeploy, WITH_PROCESSES } from "./support/deploy.ts";
import { call, rpc } from "./support/agents.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";
import { inProcessEdge } from "./support/in-process.ts";
import { ROOT, run, temporaryFolder } from "./support/process.ts";

const SEARCH = { name: "browse_catalog", arguments: { query: "decaf" } };
const MESSAGE = { jsonrpc: "2.0", id: 1, method: "tools/call", params: SEARCH };

const lintel = (edge, ...args) =>
  run("env", [
    `LINTEL_OPERATOR_SECRET=${edge.operatorSecret}`,
    ...[Deno.execPath(), "run", "-A", "edge/cli/main.ts", ...args, "--edge", edge.url],
  ], { cwd: ROOT });

/** A call whose body has only begun to arrive. */
async function unfinishedCall(endpoint) {
  const { port, pathname, host } = new URL(endpoint);
  const body = JSON.stringify(MESSAGE);
  const socket = await Deno.connect({ hostname: "127.0.0.1", port: Number(port) });
  const send = (text) => socket.write(new TextEncoder().encode(text));
  await send(
    `POST ${pathname} HTTP/1.1\r\nhost: ${host}\r\ncontent-length: ${body.length}\r\n\r\n{`,
  );
  // By the time that a later request is answered, the server has this one.
  await rpc(endpoint, "ping");
  return async () => {
    await send(body.slice(1));
    return await new Response(socket.readable).text();
  };
}

Deno.test("an edge moves from a folder to Deno Deploy's entry point", WITH_PROCESSES, async (t) => {
  await using folder = await temporaryFolder();
  using kv = await Deno.openKv(join(folder.path, "lintel.sqlite3"));
  await using seeder = await inProcessEdge({ kv });
  const key = await seeder.addSite();
  await using old = await startEdge({ data: folder.path });
  await using edge = await startAsOnDeploy();
  const endpoint = `${edge.url}/v1/mcp/${key}`;
  const file = join(folder.path, "edge.backup");

  await t.step("by backup and restore, which a second time is refused", async () => {
    await lintel(old, "backup", file);
    assert(!existsSync(`${file}.partial`));
    assert.match(await lintel(edge, "restore", file), /Sites on the edge: 1\./);
    assert.equal((await call(endpoint, SEARCH.name, SEARCH.arguments)).products[0].sku, "DECAF");
    await assert.rejects(lintel(edge, "restore", file), /already has sites/);
    assert.equal(JSON.parse(await asOperator(edge, "GET", "sites")).sites[0].key, key);
  });

  await t.step("where callers are told apart by the address that the platform gives", async () => {
    const list = (from) => rpc(endpoint, "tools/list", {}, { "x-deno-client-address": from });
    for (let n = 0; n < LIMITS.discoveryPerCaller; n++) await list("[::ffff:192.0.2.1]:4711");
    assert.equal((await list("192.0.2.1:80")).error.message, "rate_limited");
    assert.ok((await list("[2001:db8::1]:80")).result);
  });

  await t.step("a call in progress is answered before the edge stops", async () => {
    const finish = await unfinishedCall(endpoint);
    const stopped = edge.stop("SIGINT");
    await eventually(() => assert(edge.logs().some(({ event }) => event === "stopping")));
    assert.match(await finish(), /DECAF/);
    await stopped;
    const events = edge.logs().map(({ event }) => event);
    assert.deepEqual(events, ["started", "restored", "stopping", "stopped"]);
    assert.equal(edge.logs().at(-1).clean, true);
  });

  await t.step("a call that never ends does not keep it running", async () => {
    await unfinishedCall(`${old.url}/v1/mcp/${key}`);
    await old.stop("SIGTERM");
    const { event, clean } = old.logs().at(-1);
    assert.deepEqual([event, clean], ["stopped", false]);
  });
});

Deno.test("a stop's waits leave half a second of the five that Deno Deploy allows", () => {
  const total = Object.values(STOP_WAITS).reduce((sum, wait) => sum + wait);
  assert(total <= 4.5 * SECOND, `A stop can wait for ${total} ms`);
});

Deno.test("a warm search waits for at most two KV round trips, which callers share", async () => {
  using kv = await Deno.openKv(":memory:");
  const trips = [];
  let now = Date.now();
  await using app = await inProcessEdge({
    kv: intercepted(kv, (kind, run) => (trips.push(kind), run())),
    clock: () => now,
  });
  const path = `/v1/mcp/${await app.addSite()}`;
  async function tripsOfASearch() {
    trips.length = 0;
    assert.ok((await app.post(path, MESSAGE)).json.result.structuredContent);
    return [...trips];
  }
  await tripsOfASearch();
  await app.edge.audit.close();
  assert.deepEqual(await tripsOfASearch(), ["commit"]);
  now += 2 * SECOND;
  assert.deepEqual(await tripsOfASearch(), ["read", "commit"]);
  trips.length = 0;
  await Promise.all(Array.from({ length: 16 }, () => app.post(path, MESSAGE)));
  assert(trips.length <= 4, `16 callers took ${trips}`);
});
