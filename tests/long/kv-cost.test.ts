// Prints the figures in docs/operators.md. Only counts are asserted.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { serialize } from "node:v8";
import { intercepted } from "../../edge/storage/round-trips.ts";
import { load } from "../bench/load.ts";
import { inProcessEdge } from "../support/in-process.ts";

const WORDS = ["mug", "decaf", "grinder", "kettle", "espresso beans", "filter", "tea", "gift"];

async function search(app, key, n, from = "192.0.2.1") {
  const params = { name: "browse_catalog", arguments: { query: WORDS[n % WORDS.length] } };
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
  return (await app.post(`/v1/mcp/${key}`, message, { from })).json.result?.structuredContent !==
    undefined;
}

/** Counts as Deno Deploy bills: a unit for each 4 KiB of a read, and each 1 KiB of a written value. */
function metered(kv) {
  const used = { reads: 0, commits: 0, readUnits: 0, writeUnits: 0 };
  const units = (value, size) => Math.ceil(serialize(value).length / size);
  const counting = intercepted(kv, async (kind, run) => {
    const result = await run();
    if (kind === "commit") used.commits++;
    else used.reads++, used.readUnits += units(result, 4096);
    return result;
  });
  function atomic() {
    const commit = counting.atomic();
    const set = commit.set.bind(commit);
    commit.set = (...args) => (used.writeUnits += units(args, 1024), set(...args));
    return commit;
  }
  return { used, kv: { ...counting, atomic } };
}

Deno.test("what a thousand searches cost", async () => {
  const patterns = {
    "each on a cold instance": { together: 1, gap: 60_000, cold: true },
    "one a minute": { together: 1, gap: 60_000 },
    "ten a second": { together: 1, gap: 100 },
    "twenty at once, each quarter second": { together: 20, gap: 250 },
  };
  const table = {};
  for (const [name, { together, gap, cold }] of Object.entries(patterns)) {
    using real = await Deno.openKv(":memory:");
    await using seeder = await inProcessEdge({ kv: real });
    const key = await seeder.addSite();
    await seeder.edge.keyring.signer();
    const { kv, used } = metered(real);
    let now = Date.now();
    const start = () => inProcessEdge({ kv, clock: () => now });
    let app = await start();
    for (let n = 0, flushed = now; n < 1000; now += gap) {
      await Promise.all(
        Array.from({ length: together }, () => search(app, key, n, `192.0.2.${n++ % 20}`)),
      );
      // Statistics are written every two seconds, which here pass on the test's clock.
      if (now + gap - flushed >= 2000) await app.edge.audit.close(), flushed = now + gap;
      if (cold) app = await start();
    }
    await app.edge.close();
    assert.equal((await seeder.edge.audit.head(key)).seq, 1000);
    assert(used.commits <= 2100, `${used.commits} commits`);
    table[name] = used;
  }
  console.table(table);
});

Deno.test("with 30 ms added to every KV operation, more callers share each commit", async () => {
  const table = [];
  for (const [instances, callers] of [[1, 1], [1, 16], [1, 64], [3, 3], [3, 16], [3, 64]]) {
    using kv = await Deno.openKv(":memory:");
    await using stack = new AsyncDisposableStack();
    const key = await stack.use(await inProcessEdge({ kv })).addSite();
    let trips = 0;
    const distant = intercepted(
      kv,
      (_kind, run) => (trips++, sleep(15).then(run).finally(() => sleep(15))),
    );
    const apps = [];
    while (apps.length < instances) {
      apps.push(
        stack.use(await inProcessEdge({ kv: distant, env: { LINTEL_RATE_LIMITS: "off" } })),
      );
    }
    let calls = 0;
    const { rate, median, wrong } = await load(
      (n) => (calls++, search(apps[n % instances], key, n)),
      callers,
      3,
    );
    assert.equal(wrong, 0);
    const tripsEach = Number((trips / calls).toFixed(2));
    if (instances === 1 || callers === 64) {
      assert(tripsEach <= 2, `${tripsEach} round trips a call`);
    }
    table.push({
      instances,
      callers,
      "a second": Math.round(rate),
      "median ms": Math.round(median),
      tripsEach,
    });
  }
  console.table(table);
});
