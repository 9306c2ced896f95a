import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createApp } from "../../edge/app.ts";
import { intercepted, KvStalled, withDeadline } from "../../edge/storage/round-trips.ts";
import { WITH_PROCESSES } from "../support/deploy.ts";
import { loadAwkwardShop } from "../shop/awkward.ts";
import { shopTest, startShop } from "../shop/native.ts";
import { startDatabase } from "../shop/servers.ts";
import { connect } from "../support/connect.ts";
import { startEdge } from "../support/edge.ts";
import { eventually } from "../support/eventually.ts";
import { inProcessEdge } from "../support/in-process.ts";
import { assertNoErrors, decafSearch, keepCalling, mugCalls } from "./callers.ts";

shopTest(
  "service returns by itself after the edge, PHP and the database die in turn",
  async (t) => {
    await using shop = await startShop();
    await using edge = await startEdge({ env: { LINTEL_RATE_LIMITS: "off" } });
    await loadAwkwardShop(shop);
    const { endpoints } = await connect(shop, edge);
    await using load = keepCalling(mugCalls(endpoints.edge, endpoints.shop));
    await using revived = new AsyncDisposableStack();

    async function outage(kill, revive) {
      await load.served();
      await kill();
      const before = load.failures();
      await eventually(() => assert(load.failures() >= before + 20), { timeout: 60_000 });
      await revive();
      await load.served();
    }

    await t.step("the edge", () => outage(() => edge.stop("SIGKILL"), edge.restart));
    await t.step("PHP", () => outage(shop.stopPhp, shop.startPhp));

    await t.step("the database", async () => {
      const [{ pid_file }] = await shop.sql("SELECT @@pid_file AS pid_file");
      await outage(
        async () => Deno.kill(Number(await Deno.readTextFile(pid_file)), "SIGKILL"),
        async () => revived.use(await startDatabase(dirname(dirname(pid_file)))),
      );
    });

    assertNoErrors(edge.logs());
    using kv = await Deno.openKv(join(edge.data, "lintel.sqlite3"));
    await using reader = await inProcessEdge({ kv });
    await load.verify(reader.edge, endpoints.edge.split("/").at(-1));
  },
);

Deno.test("service returns by itself after KV fails and stalls", WITH_PROCESSES, async (t) => {
  using kv = await Deno.openKv(":memory:");
  await using reader = await inProcessEdge({ kv });
  const key = await reader.addSite();
  const reset = new Error("connection reset");
  const lost = () => Promise.reject(reset);
  const comesFromKv = (error) =>
    error instanceof Error &&
    (error === reset || error instanceof KvStalled || /^no commit within/.test(error.message) ||
      comesFromKv(error.cause));
  const faults = {
    // First, so that the catalog and the keys are being read for the first time when it strikes.
    "reads of a catalog never end": (_kind, run) =>
      run().then((result) => result?.value?.key?.[0] === "chunks" ? new Promise(() => {}) : result),
    "requests are lost": lost,
    "replies to commits are lost": (kind, run) => kind === "commit" ? run().then(lost) : run(),
    "commits land late": (kind, run) => kind === "commit" ? sleep(6000).then(run) : run(),
    "nothing ever ends": () => new Promise(() => {}),
  };
  const healthy = (_kind, run) => run();
  let fault = Object.values(faults)[0];
  await using app = await inProcessEdge({
    kv: withDeadline(intercepted(kv, (kind, run) => fault(kind, run))),
    env: { LINTEL_RATE_LIMITS: "off" },
  });
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    createApp(app.edge).fetch,
  );
  const origin = `http://127.0.0.1:${server.addr.port}`;
  await using load = keepCalling([decafSearch(`${origin}/v1/mcp/${key}`)], { callersEach: 8 });

  for (const [name, intercept] of Object.entries(faults)) {
    await t.step(name, async () => {
      fault = intercept;
      const before = load.failures();
      try {
        await eventually(() => assert(load.failures() >= before + 8), { timeout: 60_000 });
      } finally {
        fault = healthy;
      }
      await load.served(40);
    });
  }
  await t.step("and /healthz tells which it is", async () => {
    for (const [intercept, status] of [[lost, 503], [healthy, 200]]) {
      fault = intercept;
      assert.equal((await app.request("/healthz")).status, status);
    }
  });
  await load.verify(reader.edge, key);
  assertNoErrors(app.logs, ({ error }) => comesFromKv(error));
});
