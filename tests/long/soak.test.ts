import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { loadAwkwardShop } from "../shop/awkward.ts";
import { shopTest, startShop } from "../shop/native.ts";
import { rpc } from "../support/agents.ts";
import { connect } from "../support/connect.ts";
import { inProcessEdge } from "../support/in-process.ts";
import { freePort, startServer, temporaryFolder } from "../support/process.ts";
import { keepCalling, mugCalls } from "./callers.ts";

const SECONDS = Number(Deno.env.get("SOAK_SECONDS") ?? 600);
const SAMPLES = 20;
const MB = 1024 * 1024;

/** Runs the command's own entry point, and prints what is still in use after each collection. */
const WATCHED_EDGE = `setInterval(() => {
  gc();
  const { heapUsed, external, rss } = Deno.memoryUsage();
  console.log("memory", heapUsed + external, rss);
}, ${SECONDS * 1000 / SAMPLES});
await import(${JSON.stringify(import.meta.resolve("../../edge/cli/main.ts"))});`;

shopTest(`memory stays flat through ${SECONDS} seconds of mixed load`, async () => {
  await using shop = await startShop();
  await using folder = await temporaryFolder();
  const { products } = await loadAwkwardShop(shop);
  const url = `http://127.0.0.1:${freePort()}`;
  const entry = join(folder.path, "watched.ts");
  await Deno.writeTextFile(entry, WATCHED_EDGE);
  using kv = await Deno.openKv(join(folder.path, "lintel.sqlite3"));
  await using reader = await inProcessEdge({ kv, env: { LINTEL_URL: url } });
  const { operatorSecret, encryptionKey } = reader.edge.config;
  await using server = await startServer(Deno.execPath(), [
    ...["run", "-A", "--config=deno.json", "--v8-flags=--expose-gc", entry],
    ...["serve", "--port", new URL(url).port, "--data", folder.path],
  ], {
    env: {
      LINTEL_OPERATOR_SECRET: operatorSecret,
      LINTEL_ENCRYPTION_KEY: encryptionKey,
      LINTEL_ALLOW_LOOPBACK: "on",
      LINTEL_RATE_LIMITS: "off",
    },
    ready: (server) => server.stdout().includes("Listening on "),
  });
  const headers = { authorization: `Bearer ${operatorSecret}` };
  const invite = async () => (await reader.post("/v1/operator/invites", {}, { headers })).json.link;
  const { endpoints } = await connect(shop, { invite });
  const key = endpoints.edge.split("/").at(-1);

  const [search, ...others] = mugCalls(endpoints.edge, endpoints.shop);
  await using slow = keepCalling(others, { pause: 1000 });
  await using fast = keepCalling([search], { callersEach: 2, pause: 50 });
  for (let n = 0, end = Date.now() + SECONDS * 1000; Date.now() < end; n++) {
    const novel = crypto.randomUUID();
    await Promise.all([
      rpc(endpoints.edge, "tools/call", {
        name: "browse_catalog",
        arguments: { query: `mug ${novel}` },
      }),
      rpc(endpoints.edge, "tools/call", { name: novel }),
      rpc(endpoints.edge, "tools/list"),
      rpc(`${url}/v1/mcp/${novel}`, "ping"),
      fetch(`${url}/v1/agent-card/${key}.json`).then((card) => card.text()),
      n % 100 === 0 &&
      shop.php("$p = wc_get_product( $input[0] ); $p->set_name( $input[1] ); $p->save();", [
        products.tee,
        novel,
      ]),
      sleep(200),
    ]);
  }
  await slow.verify(reader.edge, key);
  await fast.verify(reader.edge, key);
  assert.equal(slow.failures() + fast.failures(), 0);

  const samples = [...server.stdout().matchAll(/^memory (\d+) (\d+)$/gm)];
  for (const [name, column, allowed] of [["In use", 1, 8], ["Resident", 2, 40]]) {
    const sizes = samples.map((sample) => Math.round(sample[column] / MB));
    console.log(`${name}, in MB: ${sizes.join(" ")}`);
    // The first half is left for caches to fill and code to be compiled.
    const settled = sizes.slice(SAMPLES / 2);
    assert(settled.length > 1 && settled.at(-1) - settled[0] <= allowed, `${name} memory grew`);
  }
});
