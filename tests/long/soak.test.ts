import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { shopTest } from "../shop/native.ts";
import { call, rpc } from "../support/agents.ts";
import { onInstance } from "../support/buying.ts";
import { eventually } from "../support/eventually.ts";
import { ENCRYPTION_KEY, startServer } from "../support/process.ts";
import { openShopForRefunds } from "../support/refunds.ts";
import { assertNoErrors, keepCalling, MUG_PRICE, mugCalls } from "./callers.ts";

const SECONDS = Number(Deno.env.get("SOAK_SECONDS") ?? 600);
const WINDOWS = 6;
const SAMPLES_A_WINDOW = 10;
/** Fewer than a site may have in a day, however long the soak is. */
const MAX_ORDERS = 200;
const MB = 1024 * 1024;
const ALLOWED_GROWTH_MB = { inUse: 3, resident: 30 };

/** Runs the command's own entry point, and prints what is still in use after each collection. */
const WATCHED_EDGE = `setInterval(() => {
  gc();
  const { heapUsed, external, rss } = Deno.memoryUsage();
  console.log("memory", JSON.stringify({ inUse: heapUsed + external, resident: rss }));
}, ${SECONDS * 1000 / (WINDOWS * SAMPLES_A_WINDOW)});
await import(${JSON.stringify(import.meta.resolve("../../edge/cli/main.ts"))});`;

/** Stops an edge, and starts a watched one on its port and data. */
async function watchInPlaceOf(edge) {
  await edge.stop();
  const entry = join(edge.data, "watched.ts");
  await Deno.writeTextFile(entry, WATCHED_EDGE);
  return await startServer(Deno.execPath(), [
    ...["run", "-A", "--config=deno.json", "--v8-flags=--expose-gc", entry],
    ...["serve", "--port", new URL(edge.url).port, "--data", edge.data],
  ], {
    env: {
      LINTEL_OPERATOR_SECRET: edge.operatorSecret,
      LINTEL_ENCRYPTION_KEY: ENCRYPTION_KEY,
      LINTEL_ALLOW_LOOPBACK: "on",
      LINTEL_RATE_LIMITS: "off",
    },
    ready: (server) => server.stdout().includes("Listening on "),
  });
}

/** Each kind of work beside the steady calls, with the seconds that it rests between turns. */
async function mixedWork(setup) {
  const { shop, edge, ids, paths, siteKey } = setup;
  const items = await setup.stock(MAX_ORDERS);
  const [order] = await setup.orders({});
  const rename = "$p = wc_get_product( $input[0] ); $p->set_name( $input[1] ); $p->save();";

  return {
    "rounds of novel requests": [0.2, (_path, novel) =>
      Promise.all([
        call(paths.direct, "browse_catalog", { query: `mug ${novel}` }),
        rpc(paths.direct, "tools/call", { name: novel }),
        rpc(paths.direct, "tools/list"),
        rpc(`${edge.url}/v1/mcp/${novel}`, "ping"),
        fetch(`${edge.url}/v1/agent-card/${siteKey}.json`).then((card) => card.text()),
      ])],
    quotes: [1, async (path) => {
      const { total } = await call(paths[path], "quote_cart", { items: [{ sku: "MUG" }] });
      assert.equal(total.amount, MUG_PRICE);
    }],
    orders: [Math.max(SECONDS / MAX_ORDERS, 3), async (path) => {
      const { status, total } = await call(paths[path], "place_order", await setup.sign({ items }));
      assert.deepEqual([status, total.amount], ["awaiting_payment", 1000]);
    }],
    "sign-ins, each with five calls": [3, async (path) => {
      const headers = await setup.signIn(path, "orders:read");
      for (let n = 0; n < 5; n++) {
        const { orders } = await call(paths[path], "order_status", { order }, headers);
        assert.equal(orders[0].total.amount, 1190);
      }
    }],
    "catalog changes": [10, async (path, novel) => {
      await shop.php(rename, [ids.products.tee, novel]);
      await eventually(async () => {
        const { name } = await call(paths[path], "get_product", { id: String(ids.products.tee) });
        assert.equal(name, novel);
      }, { timeout: 60_000 });
    }],
    rescans: [10, async () => {
      await shop.admin("POST", "/lintel/v1/admin/resync");
      await eventually(async () => {
        const { status } = await shop.admin("GET", "/lintel/v1/admin/state");
        assert.equal(status.catalog.scan, undefined);
      }, { timeout: 60_000 });
    }],
  };
}

/** Work in progress only adds to a sample, so a window's least is what the edge has kept. */
function floorsOf(sizes) {
  const size = sizes.length / WINDOWS;
  assert(size >= SAMPLES_A_WINDOW / 2, `Only ${sizes.length} samples were taken`);
  return Array.from(
    { length: WINDOWS },
    (_, n) => Math.min(...sizes.slice(n * size, (n + 1) * size)) / MB,
  );
}

shopTest(`memory stays flat through ${SECONDS} seconds of mixed load`, async () => {
  await using setup = await openShopForRefunds();
  const { edge, paths, siteKey } = setup;
  await setup.turnOn();
  const work = await mixedWork(setup);
  await using server = await watchInPlaceOf(edge);

  const [search, ...others] = mugCalls(paths.direct, paths.proxied);
  await using slow = keepCalling(others, { pause: 1000 });
  await using fast = keepCalling([search], { callersEach: 2, pause: 50 });
  const end = Date.now() + SECONDS * 1000;
  const turns = await Promise.all(
    Object.entries(work).map(async ([name, [rest, task]]) => {
      let n = 0;
      for (; Date.now() < end; n++) {
        await task(n % 2 ? "proxied" : "direct", crypto.randomUUID());
        await sleep(Math.max(Math.min(rest * 1000, end - Date.now()), 0));
      }
      return `${n} ${name}`;
    }),
  );
  const samples = [...server.stdout().matchAll(/^memory (\{.*\})$/gm)]
    .map(([, json]) => JSON.parse(json));
  console.log(turns.join("; "));
  await Promise.all([slow.stop(), fast.stop()]);
  for (const load of [slow, fast]) {
    await onInstance(edge.data, (reader) => load.verify(reader, siteKey));
    assert.equal(load.failures(), 0);
  }
  assertNoErrors((server.stderr().match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line)));

  const grown = Object.entries(ALLOWED_GROWTH_MB).filter(([kind, allowed]) => {
    const floors = floorsOf(samples.map((sample) => sample[kind]));
    // The first half is left for caches to fill and code to be compiled.
    const growth = floors.at(-1) - floors[WINDOWS / 2 - 1];
    console.log(
      `${kind}, least MB in each window: ${floors.map((floor) => floor.toFixed(1)).join(" ")}; ` +
        `the second half added ${growth.toFixed(1)}, of ${allowed} allowed`,
    );
    return growth > allowed;
  });
  assert.deepEqual(grown, []);
});
