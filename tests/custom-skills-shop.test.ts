import assert from "node:assert/strict";
import { join } from "node:path";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { McpServer as HandshakeServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import Stripe from "stripe";
import { z } from "zod";
import { owner, serve, siteOnEdge } from "./support/custom-skills.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { call, officialClients, rpc } from "./support/agents.ts";
import { connect } from "./support/connect.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";
import { createTestAuthority } from "./tls/authority.ts";

const NO_WOOCOMMERCE = { woocommerce: false };
const PAGE = Deno.readTextFileSync(new URL("../docs/custom-skills.md", import.meta.url));
const QUOTE = { letters: 6, price_cents: 900 };

const fromDocs = (language) => PAGE.split(`\`\`\`${language}\n`)[1].split("```")[0];

const verified = ({ body, headers }, secret) =>
  Stripe.webhooks.constructEventAsync(body, headers.get("x-sill-signature"), secret);

function ownerOf(shop) {
  const route = "/lintel/v1/admin/custom-skills";
  return owner((action, body) =>
    action === "list" ? shop.admin("GET", route) : shop.admin("POST", `${route}/${action}`, body)
  );
}

function withTool(Server, name) {
  const server = new Server({ name: "workshop", version: "1.0.0" });
  server.registerTool(name, { inputSchema: { n: z.number() } }, ({ n }) => (
    { content: [], structuredContent: { double: 2 * n } }
  ));
  return server;
}

shopTest("custom skills on a shop with four PHP workers", async (t) => {
  await using authority = await createTestAuthority();
  await using edge = await startEdge({ env: authority.env });
  await using shop = await startShop({ ...NO_WOOCOMMERCE, workers: 4 });
  const { endpoints } = await connect(shop, edge);
  const admin = ownerOf(shop);

  const received = [];
  const routes = {};
  await using server = serve(async (request) => {
    const { headers, url } = request;
    received.push({ headers: new Headers(headers), body: await request.clone().text() });
    return routes[new URL(url).pathname](request);
  }, await authority.issue("127.0.0.1"));
  const add = (name, mode, handler, form = {}) => {
    routes[`/${name}`] = handler;
    const endpoint = `https://127.0.0.1:${server.addr.port}/${name}`;
    return admin.add({ name, mode, endpoint, ...form });
  };

  const receiver = await import(`data:text/typescript,${encodeURIComponent(fromDocs("ts"))}`);
  const { secret } = await add("engraving_quote", "webhook", receiver.default.fetch, {
    input_schema: PAGE.split("```json\n")[2].split("```")[0],
  });
  const quote = { name: "engraving_quote", arguments: { text: "For Zoë" } };

  await t.step("the probe is signed, recognisable and names no skill", async () => {
    const probe = await verified(received[0], secret);
    assert.deepEqual(Object.keys(probe), ["probe", "nonce"]);
    assert.equal(received[0].headers.get("x-lintel-probe"), "1");
  });

  await t.step("the official clients call every mode over TLS, at both addresses", async () => {
    Deno.env.set("SKILL_SECRET", secret);
    const kinds = new Set();
    const noting = (handler) => async (request) => {
      const response = await handler(request);
      kinds.add(response.headers.get("content-type").split(";")[0]);
      return response;
    };
    await admin.add({ name: "Book a fitting", mode: "advertised" });
    await add(
      "streams",
      "mcp",
      noting(createMcpHandler(() => withTool(McpServer, "streams")).fetch),
    );
    await add(
      "plain",
      "mcp",
      noting(async (request) => {
        const transport = new WebStandardStreamableHTTPServerTransport({
          enableJsonResponse: true,
        });
        await withTool(HandshakeServer, "plain").connect(transport);
        return transport.handleRequest(request);
      }),
    );

    for (const open of Object.values(officialClients)) {
      for (const address of [endpoints.edge, endpoints.shop]) {
        await using client = await open(address);
        const listed = (await client.listTools()).tools.map(({ name }) => name);
        assert.deepEqual(listed, ["engraving_quote", "book_a_fitting", "streams", "plain"]);
        assert.deepEqual((await client.callTool(quote)).structuredContent, QUOTE);
        for (const name of ["streams", "plain"]) {
          const result = await client.callTool({ name, arguments: { n: 21 } });
          assert.deepEqual(result.structuredContent, { double: 42 });
        }
        const advertised = await client.callTool({ name: "book_a_fitting", arguments: { a: 1 } });
        assert.equal(advertised.structuredContent.sill_mode, "discovery");
        assert.match(advertised.content[0].text, /^This store has not enabled this action yet\./);
      }
    }
    assert.deepEqual(kinds, new Set(["text/event-stream", "application/json"]));
  });

  await t.step("Stripe's verifier accepts the current secret only", async () => {
    const verify = (key) => verified(received.at(-1), key);
    await call(endpoints.edge, quote.name, quote.arguments);
    assert.deepEqual((await verify(secret)).arguments, quote.arguments);

    const rotated = await admin.act("rotate", { id: quote.name });
    assert.match((await admin.test(quote.name, quote.arguments)).problem.message, /HTTP 401/);
    assert.equal((await verify(rotated.secret)).skill_id, quote.name);
    await assert.rejects(verify(secret), /No signatures found/);
    Deno.env.set("SKILL_SECRET", rotated.secret);
  });

  await t.step("a certificate for another name makes a skill unreachable", async () => {
    await using impostor = serve(() => new Response(), await authority.issue("other.localhost"));
    const endpoint = `https://127.0.0.1:${impostor.addr.port}/`;
    assert.equal((await admin.add({ name: "x", mode: "webhook", endpoint })).problem.code, "tls");
  });

  await t.step("a proxied batch runs each relayed call once", async () => {
    const before = received.length;
    const batch = [1, 2, 3].map((id) => ({
      jsonrpc: "2.0",
      id,
      method: "tools/call",
      params: quote,
    }));
    const response = await fetch(endpoints.shop, { method: "POST", body: JSON.stringify(batch) });
    const outputs = (await response.json()).map(({ result }) => result.structuredContent);
    assert.deepEqual([outputs, received.length - before], [[QUOTE, QUOTE, QUOTE], 3]);
  });

  await t.step("32 agents calling a webhook on the shop's own pool leave it workers", async () => {
    // The webhook keeps its worker until the test lets go, so nothing here depends on speed.
    const [entered, gate] = ["entered", "gate"].map((name) => join(shop.root, name));
    await Deno.writeTextFile(
      join(shop.root, "held.php"),
      `<?php if ( isset( $_SERVER['HTTP_X_LINTEL_PROBE'] ) ) exit;
      touch( '${entered}' );
      while ( ! file_exists( '${gate}' ) ) usleep( 10000 );
      echo '{"done":true}';`,
    );
    await admin.add({ name: "held", mode: "webhook", endpoint: `${shop.url}/held.php` });
    const answers = [];
    const agents = Array.from({ length: 32 }, async () => {
      const { result } = await rpc(endpoints.shop, "tools/call", { name: "held" });
      answers.push(result.content[0].text.split(": ")[0]);
    });
    await eventually(() => assert(answers.length === 31 && Deno.statSync(entered)));
    assert.match(await (await fetch(`${shop.url}/`)).text(), /<html/);
    assert.equal((await call(endpoints.shop, "book_a_fitting")).sill_mode, "discovery");

    // Past the four seconds that the proxy gives any other call.
    await new Promise((resolve) => setTimeout(resolve, 4200));
    await Deno.writeTextFile(gate, "");
    await Promise.all(agents);
    assert.deepEqual(answers, [...Array(31).fill("busy"), '{"done":true}']);
  });

  await t.step("no official client follows a 307 to the edge", async () => {
    await using redirector = serve(() => Response.redirect(endpoints.edge, 307));
    for (const open of Object.values(officialClients)) {
      await assert.rejects(
        open(`http://127.0.0.1:${redirector.addr.port}/mcp`),
        /not followed|negotiation failed/,
      );
    }
  });

  await t.step("a www site gains the apex only if that proves the secret", async () => {
    const { site_key: key, secret } = await shop.php("return Lintel\\Connection::current();");
    const home = `http://www.shop.localhost:${new URL(shop.url).port}`;
    let requests = 0;
    await using hook = serve(() => Response.json({ requests: ++requests }));
    const endpoint = `http://hooks.shop.localhost:${hook.addr.port}/`;

    await using stranger = await siteOnEdge(home, { key, secret: "not the apex's secret" });
    const refused = await stranger.add({ name: "hook", mode: "webhook", endpoint });
    assert.equal(refused.problem.code, "apex_unproved");
    assert.equal((await stranger.test("hook", {})).problem.code, "apex_unproved");
    assert.equal(requests, 0);

    await using same = await siteOnEdge(home, { key, secret });
    assert.equal((await same.add({ name: "hook", mode: "webhook", endpoint })).state, "live");
  });

  assert.deepEqual(shop.phpErrors(), []);
}, NO_WOOCOMMERCE);

shopTest("the PHP receiver is saved, tested and called with one PHP worker", async () => {
  await using edge = await startEdge();
  await using shop = await startShop({ ...NO_WOOCOMMERCE, workers: 1, path: "/store" });
  const { endpoints } = await connect(shop, edge);
  const admin = ownerOf(shop);
  const file = join(shop.root, "engraving.php");
  await Deno.writeTextFile(file, fromDocs("php"));

  const form = { name: "Engraving quote", mode: "webhook", endpoint: `${shop.url}/engraving.php` };
  await assert.rejects(admin.add({ ...form, endpoint: `${shop.url}/mcp` }), {
    code: "own_endpoint",
  });
  const { state, secret, skill_id: id } = await admin.add(form);
  assert.equal(state, "live");
  assert.match((await admin.test(id, {})).problem.message, /HTTP 401/);

  await Deno.writeTextFile(file, fromDocs("php").replace("whsec_...", secret));
  // PHP's opcode cache may take two seconds to notice.
  await eventually(async () =>
    assert.equal((await admin.test(id, { text: "For Zoë" })).output, JSON.stringify(QUOTE))
  );
  assert.deepEqual(await call(endpoints.edge, id, { text: "For Zoë" }), QUOTE);
  assert.deepEqual(shop.phpErrors(), []);
}, NO_WOOCOMMERCE);
