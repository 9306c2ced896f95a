import assert from "node:assert/strict";
import { join } from "node:path";
import { call, officialClients } from "./support/agents.ts";
import { checkConformance } from "./support/conformance.ts";
import { startEdge } from "./support/edge.ts";
import { freePort, ROOT, run, startServer, temporaryFolder } from "./support/process.ts";

const LAUNCHER = join(ROOT, "edge/cli/launcher.mjs");
const lintel = (...args) => run("node", [LAUNCHER, ...args]);

await run("node", [".ci/bundle.mjs"], { cwd: ROOT });

async function demo(...args) {
  const server = await startServer("node", [LAUNCHER, "demo", ...args], {
    ready: (server) => server.stdout().includes("Try:"),
  });
  return { ...server, endpoint: server.stdout().match(/^MCP endpoint: (\S+)$/m)[1] };
}

Deno.test(
  "the demo serves the sample shop",
  { sanitizeOps: false, sanitizeResources: false },
  async (t) => {
    await using data = await temporaryFolder();
    const args = ["--port", String(freePort()), "--data", data.path];
    await using server = await demo(...args);
    const { endpoint } = server;
    const keys = async () =>
      await (await fetch(new URL("/.well-known/jwks.json", endpoint))).json();

    for (const [name, open] of Object.entries(officialClients)) {
      await t.step(`to ${name}`, async () => {
        await using client = await open(endpoint);
        await client.listTools();
        const { structuredContent } = await client.callTool({
          name: "browse_catalog",
          arguments: { query: "decaff" },
        });
        assert.equal(structuredContent.products[0].sku, "DECAF");
      });
    }
    await checkConformance(t, endpoint);

    await t.step(
      "SIGTERM frees the port, and the same folder gives the same site and keys",
      async () => {
        const before = await keys();
        await server.stop();
        await using again = await demo(...args);
        assert.equal(again.endpoint, endpoint);
        assert.deepEqual(await keys(), before);
      },
    );

    await t.step("a bad export is refused with its row, and the catalog stays", async () => {
      const file = join(data.path, "export.csv");
      await Deno.writeTextFile(file, "Type,SKU,Name,Regular price\nsimple,A,Anvil,5\n");
      await (await demo(...args, "--catalog", file, "--currency", "eur")).stop();
      await Deno.writeTextFile(file, "Type,SKU,Name,Regular price\nsimple,B,Bell,five\n");
      await assert.rejects(lintel("demo", ...args, "--catalog", file), /Row 2.*five/is);
      await using _again = await demo(...args);
      const { products } = await call(endpoint, "browse_catalog");
      assert.deepEqual(products.map(({ sku, price }) => [sku, price.amount, price.currency]), [[
        "A",
        500,
        "EUR",
      ]]);
    });
  },
);

Deno.test(
  "operator commands go through the edge",
  { sanitizeOps: false, sanitizeResources: false },
  async () => {
    await using edge = await startEdge();
    const as = (secret, ...args) =>
      run("env", [
        `LINTEL_OPERATOR_SECRET=${secret}`,
        "node",
        LAUNCHER,
        ...args,
        "--edge",
        edge.url,
      ]);
    assert.match(
      await as(edge.operatorSecret, "invite"),
      RegExp(`^${edge.url}/invite/[0-9a-f]{48}\n$`),
    );
    assert.match(await as(edge.operatorSecret, "rotate-keys"), /^Now signing with /);
    assert.equal(await as(edge.operatorSecret, "sites"), "");
    await assert.rejects(as(edge.operatorSecret, "revoke", "nothing"), /No site has that key/);
    await assert.rejects(as(edge.operatorSecret, "invite", "--days", "0"), /days: /);
    await assert.rejects(as("wrong", "invite"), /secret is missing or wrong/);
  },
);

Deno.test("a mistake on the command line gets a message, not a stack", async () => {
  for (
    const [args, message] of [[["nope"], /no command "nope"/], [["revoke"], /Usage: /], [[
      "demo",
      "--prot",
    ], /--prot/], [["demo", "--catalog", "/no/such.csv"], /such\.csv/]]
  ) {
    await assert.rejects(
      lintel(...args),
      (error) => message.test(error.message) && !/\n\s+at /.test(error.message),
    );
  }
});
