import assert from "node:assert/strict";
import { join } from "node:path";
import { LIMITS } from "../../edge/pipeline/rate-limits.ts";
import { asOperator } from "../support/deploy.ts";
import { loadAwkwardShop } from "../shop/awkward.ts";
import { shopTest, startShop } from "../shop/native.ts";
import { NGINX } from "../shop/prerequisites.ts";
import { call, rpc } from "../support/agents.ts";
import { connect } from "../support/connect.ts";
import { startEdge } from "../support/edge.ts";
import { eventually } from "../support/eventually.ts";
import { settledHealth } from "../support/hosts.ts";
import { inProcessEdge } from "../support/in-process.ts";
import { freePort, startServer, temporaryFolder } from "../support/process.ts";
import { assertNoErrors, keepCalling, mugCalls } from "./callers.ts";

/** Sends each request to the next instance, and notes which took it. */
async function startBalancer(folder, port, instances) {
  const paths = ["client_body", "fastcgi", "proxy", "uwsgi", "scgi"];
  const config = join(folder, "nginx.conf");
  await Deno.writeTextFile(
    config,
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
http {
  ${paths.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
  log_format instance '$upstream_addr $uri';
  access_log access.log instance;
  upstream lintel { ${instances.map(({ url }) => `server ${new URL(url).host};`).join(" ")} }
  server {
    listen 127.0.0.1:${port};
    location / {
      proxy_pass http://lintel;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    }
  }
}`,
  );
  const ready = () => fetch(`http://127.0.0.1:${port}/healthz`).then(({ ok }) => ok, () => false);
  return await startServer(NGINX, ["-e", "stderr", "-p", folder, "-c", config], { ready });
}

shopTest("three processes on one KV behind nginx act as one edge", async (t) => {
  await using shop = await startShop();
  await using folder = await temporaryFolder();
  await using stack = new AsyncDisposableStack();
  const port = freePort();
  const env = { LINTEL_URL: `http://127.0.0.1:${port}`, LINTEL_TRUSTED_PROXIES: "127.0.0.1" };
  const instances = [];
  for (const _ of [1, 2, 3]) instances.push(stack.use(await startEdge({ data: folder.path, env })));
  stack.use(await startBalancer(folder.path, port, instances));
  using kv = await Deno.openKv(join(folder.path, "lintel.sqlite3"));
  await using reader = await inProcessEdge({ kv });

  await loadAwkwardShop(shop);
  const { endpoints } = await connect(shop, instances[0]);
  const key = endpoints.edge.split("/").at(-1);
  const direct = instances.map(({ url }) => `${url}/v1/mcp/${key}`);
  const onEach = (check) =>
    Promise.all(direct.map((endpoint) => eventually(() => check(endpoint))));

  await t.step("a shop invited by one is served by each", () =>
    onEach(async (endpoint) => {
      assert.equal((await call(endpoint, "get_product", { sku: "MUG" })).name, "Plain Mug");
    }));

  await t.step("a proxied call's two legs reach different instances", async () => {
    const proxied = async () =>
      (await Deno.readTextFile(join(folder.path, "access.log"))).split("\n")
        .filter((line) => line.endsWith("/proxy/mcp"));
    // The first checkup calls through the proxy too.
    await settledHealth(shop);
    const before = (await proxied()).length;
    const { live } = await call(endpoints.shop, "check_availability", { items: [{ sku: "MUG" }] });
    assert.equal(live, true);
    const legs = (await proxied()).slice(before);
    assert.deepEqual([legs.length, new Set(legs).size], [2, 2]);
  });

  await t.step(
    "under load, through a rotation of keys and a restart, they write one log",
    async () => {
      await using load = keepCalling(mugCalls(endpoints.edge, endpoints.shop), { pause: 100 });
      await load.served();
      const { kid } = JSON.parse(await asOperator(instances[1], "POST", "keys/rotate"));
      for (const { url } of instances) {
        assert.equal((await (await fetch(`${url}/.well-known/jwks.json`)).json()).keys[0].kid, kid);
      }
      await instances[2].restart();
      await load.served();
      await load.verify(reader.edge, key);
    },
  );

  await t.step("a caller has one allowance among them", async () => {
    const limit = LIMITS.discoveryPerCaller;
    const list = (from) => rpc(endpoints.edge, "tools/list", {}, { "x-forwarded-for": from });
    let admitted = 0;
    for (let n = 0; n < 3 * limit; n++) if ((await list("192.0.2.1")).result) admitted++;
    console.log(`${admitted} admitted, on an allowance of ${limit}`);
    assert(admitted >= limit && admitted <= 1.5 * limit);
    assert.ok((await list("192.0.2.2")).result);
  });

  await t.step("a site revoked through one is gone from each", async () => {
    await asOperator(instances[2], "POST", `sites/${key}/revoke`);
    await onEach(async (endpoint) => assert.equal((await rpc(endpoint, "ping")).status, 404));
  });

  assertNoErrors(instances.flatMap((instance) => instance.logs()));
});
