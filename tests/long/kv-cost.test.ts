// Prints the figures in docs/performance.md. Only counts are asserted.
import assert from "node:assert/strict";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { serialize } from "node:v8";
import { verifiedCount } from "../../edge/audit/test-kit.ts";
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
    const remove = commit.delete.bind(commit);
    commit.delete = (key) => (used.writeUnits++, remove(key));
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
    "one a minute, on three instances": { together: 1, gap: 60_000, instances: 3 },
    "ten a second, on three instances": { together: 1, gap: 100, instances: 3 },
    "twenty at once, on three instances": { together: 20, gap: 250, instances: 3 },
  };
  const table = {};
  for (const [name, { together, gap, cold, instances = 1 }] of Object.entries(patterns)) {
    using real = await Deno.openKv(":memory:");
    await using seeder = await inProcessEdge({ kv: real });
    const key = await seeder.addSite();
    await seeder.edge.keyring.signer();
    const { kv, used } = metered(real);
    let now = Date.now();
    const start = () => inProcessEdge({ kv, clock: () => now });
    const apps = [];
    while (apps.length < instances) apps.push(await start());
    for (let n = 0; n < 1000; now += gap) {
      const next = () => search(apps[n % instances], key, n, `192.0.2.${n++ % 20}`);
      await Promise.all(Array.from({ length: together }, next));
      // An inbox is settled after a second and counts are written after two, here by this clock.
      const passes = (period) => (now + gap) % period < gap;
      for (const { edge } of apps) {
        if (passes(2000)) await edge.audit.close();
        else if (instances > 1 && passes(1000)) await edge.audit.settle(key);
      }
      if (cold) apps[0] = await start();
    }
    for (const { edge } of apps) await edge.close();
    assert.equal((await seeder.edge.audit.head(key)).seq, 1000);
    assert(used.commits <= (instances > 1 ? 3100 : 2100), `${used.commits} commits`);
    table[name] = used;
  }
  console.table(table);
});

const ROUND_TRIP = 30;

/** Adds a round trip's time to every operation: half on the way there, and half on the way back. */
const distant = (kv, wait) =>
  intercepted(
    kv,
    (_kind, run) => wait(ROUND_TRIP / 2).then(run).finally(() => wait(ROUND_TRIP / 2)),
  );

/** Instances that reach one site through `through(kv)`. */
async function openInstances(count, through, surroundings = {}) {
  await using stack = new AsyncDisposableStack();
  const kv = stack.use(await Deno.openKv(":memory:"));
  const seeder = stack.use(await inProcessEdge({ kv, ...surroundings }));
  const key = await seeder.addSite();
  const options = { kv: through(kv), env: { LINTEL_RATE_LIMITS: "off" }, ...surroundings };
  const apps = [];
  while (apps.length < count) apps.push(stack.use(await inProcessEdge(options)));
  return Object.assign(stack.move(), { apps, key, audit: seeder.edge.audit });
}

/**
 * A clock that moves only when everything waits for it. Work takes none of its time, so a call's
 * duration counts the round trips that it waited for, its own or others', on any machine.
 */
function simulatedTime() {
  let now = Date.now();
  let [waiting, operations, running] = [[], 0, true];
  const wait = (time) => new Promise((resolve) => waiting.push({ at: now + time, resolve }));
  const ticking = (async () => {
    while (running) {
      for (let turn = 0; turn < 3; turn++) await setImmediate();
      if (operations || !waiting.length) continue;
      now = Math.min(...waiting.map(({ at }) => at));
      for (const { at, resolve } of waiting) if (at === now) resolve();
      waiting = waiting.filter(({ at }) => at > now);
    }
  })();
  const watched = (kv) =>
    intercepted(kv, (_kind, run) => (operations++, run().finally(() => operations--)));
  return {
    clock: () => now,
    wait,
    distant: (kv) => distant(watched(kv), wait),
    [Symbol.asyncDispose]: () => (running = false, ticking),
  };
}

/** Each caller searches `count` times, with `pause(n)` before each. Gives each search's trips. */
async function tripsOfSearches(time, { apps, key }, { callers, count, pause }) {
  const trips = [];
  await Promise.all(Array.from({ length: callers }, async (_, caller) => {
    for (let n = caller; n < caller + count; n++) {
      await time.wait(pause(n * callers + caller));
      const start = time.clock();
      const app = apps[n % apps.length];
      assert(await search(app, key, n));
      trips.push((time.clock() - start) / ROUND_TRIP);
      // As each instance does by the real clock, which here hardly moves.
      if (trips.length % 50 === 0) app.edge.audit.settle(key);
    }
  }));
  return trips;
}

Deno.test("no warm search waits for more than two round trips", async (t) => {
  const patterns = {
    "3 callers": { callers: 3, count: 100, pause: (n) => n % 7 },
    "16 callers": { callers: 16, count: 60, pause: (n) => n % 23 },
    "64 callers": { callers: 64, count: 45, pause: (n) => n % 23 },
    "callers who pause for up to two seconds": {
      callers: 4,
      count: 100,
      pause: (n) => n * 7919 % 2003,
    },
    "bursts after ten idle seconds": { callers: 16, count: 9, pause: (n) => 10_000 + n % 23 },
    "one a minute": { callers: 1, count: 9, pause: () => 60_000 },
  };
  for (const instances of [1, 3]) {
    await using time = simulatedTime();
    await using edge = await openInstances(instances, time.distant, { clock: time.clock });
    const inTurn = { callers: 1, count: instances, pause: () => 0 };
    let answered = (await tripsOfSearches(time, edge, inTurn)).length;

    await t.step(`${instances}: finding that the log is shared costs one more, once`, async () => {
      const trips = await tripsOfSearches(time, edge, { ...inTurn, pause: () => 2000 });
      answered += trips.length;
      assert.deepEqual(trips, Array(instances).fill(instances > 1 ? 3 : 2));
    });

    const rates = [];
    for (const [name, pattern] of Object.entries(patterns)) {
      await t.step(`${instances}: ${name}`, async () => {
        const start = time.clock();
        const trips = await tripsOfSearches(time, edge, pattern);
        rates.push(trips.length / (time.clock() - start));
        answered += trips.length;
        assert(Math.max(...trips) <= 2, `${trips.filter((count) => count > 2)} round trips`);
      });
    }
    const [few, more, most] = rates;
    assert(more > 3 * few && most > 3 * more, `Searches a millisecond: ${rates}`);
    assert.equal(await verifiedCount(edge.audit, edge.key), answered);
  }
});

Deno.test("searches a second, with 30 ms added to every KV operation", async () => {
  const table = [];
  for (const [instances, callers] of [[1, 1], [1, 16], [1, 64], [3, 3], [3, 16], [3, 64]]) {
    await using edge = await openInstances(instances, (kv) => distant(kv, sleep));
    const attempt = (n) => search(edge.apps[n % instances], edge.key, n);
    const { rate, median, wrong } = await load(attempt, callers, 3);
    assert.equal(wrong, 0);
    table.push({ instances, callers, rate: Math.round(rate), "median ms": Math.round(median) });
  }
  console.table(table);
});
