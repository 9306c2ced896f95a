import assert from "node:assert/strict";
import { join } from "node:path";
import { SendMessageRequest, verifyAgentCardSignature } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver } from "@a2a-js/sdk/client";
import { shopTest, startShop } from "./shop/native.ts";
import { call, rpc } from "./support/agents.ts";
import { connect } from "./support/connect.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";
import { ROOT, run, temporaryFolder } from "./support/process.ts";

const CARD = ".well-known/agent-card.json";

const STOCK_THE_SHOP = `
  update_option( 'blogname', 'Tea & Co 🍵' );
  $product = new WC_Product_Simple();
  $product->set_props( array( 'name' => 'Stoneware mug', 'regular_price' => '12' ) );
  $product->save();`;

const lintel = (...args) =>
  run(Deno.execPath(), ["run", "-A", "edge/cli/main.ts", ...args], { cwd: ROOT });

async function get(url, init = {}) {
  const response = await fetch(url, { redirect: "manual", ...init });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

shopTest("the A2A SDK, given a shop's address, verifies its card and gets products", async () => {
  await using shop = await startShop({ permalinks: "plain", workers: 1 });
  await using edge = await startEdge();
  await shop.php(STOCK_THE_SHOP);
  await connect(shop, edge);

  await verifyAgentCardSignature(async (kid, jku) => {
    assert.equal(new URL(jku).origin, shop.url);
    return JSON.parse((await get(jku)).text).keys.find((key) => key.kid === kid);
  })(await new DefaultAgentCardResolver().resolve(shop.url));
  const client = await new ClientFactory().createFromUrl(shop.url);
  const { parts } = await client.sendMessage(SendMessageRequest.fromJSON({
    message: { messageId: "1", role: "ROLE_USER", parts: [{ text: "mug" }] },
  }));
  assert.equal(parts[1].content.value.products[0].name, "Stoneware mug");
  assert.match((await get(`${shop.url}/llms.txt`)).text, /^# Tea & Co/);
});

shopTest("discovery and the audit log, on a shop in a subdirectory", async (t) => {
  await using shop = await startShop({ path: "/store" });
  await using edge = await startEdge();
  const at = (path, init?) => get(`${shop.url}/${path}`, init);
  const admin = (method, route, body?) => shop.admin(method, `/lintel/v1/admin/${route}`, body);
  const servedBy = async (wanted) =>
    (await admin("GET", "discovery")).documents.find(({ path }) => path === wanted).served_by;
  async function assertUnlisted() {
    const { headers, text } = await at("");
    assert.doesNotMatch(headers.get("link") + text, /rel="mcp"/);
    assert.doesNotMatch((await at(CARD)).text, /envelope_signature/);
    await assert.rejects(admin("GET", "discovery"), { code: "not_connected" });
  }

  await t.step("a site that is not connected has no links and no documents", assertUnlisted);

  await shop.php(STOCK_THE_SHOP);
  const { endpoints } = await connect(shop, edge);
  const key = endpoints.edge.split("/").at(-1);
  const a2a = (part) =>
    rpc(`${edge.url}/v1/a2a/${key}`, "SendMessage", { message: { parts: [part] } }, {
      "a2a-version": "1.0",
    });

  await t.step("the command and the manual's own lines verify the card", async () => {
    assert.match(await lintel("verify-card", shop.url), /^Verified: .*\nName: Tea & Co 🍵\n/);
    const [, script] = (await Deno.readTextFile(join(ROOT, "docs/discovery.md"))).match(
      /```js\n(.*?)```/s,
    );
    const manual = (url) =>
      run("node", ["--input-type=module", "--eval", script, "verify.mjs", url], { cwd: ROOT });
    for (const url of [`${shop.url}/${CARD}`, `${edge.url}/v1/agent-card/${key}.json`]) {
      assert.equal(await manual(url), `Verified: ${endpoints.shop}\n`);
    }
    const forged = (await at(CARD)).text.replace("Tea", "Tee");
    await Deno.writeTextFile(join(shop.root, "forged.json"), forged);
    await assert.rejects(manual(`${shop.url}/forged.json`), /AssertionError/);
    await assert.rejects(
      lintel("verify-card", `${shop.url}/forged.json`),
      /changed after it was signed/,
    );
  });

  await t.step("every document is served, with CORS, HEAD, 304 and no script", async () => {
    const { documents } = await admin("GET", "discovery");
    assert.equal(documents.length, 10);
    for (const { url, served_by } of documents) {
      const { status, headers } = await get(url, { method: "HEAD" });
      assert.deepEqual([status, served_by], [200, "lintel"], url);
      assert.equal(headers.get("access-control-allow-origin"), "*");
      assert.match(headers.get("content-security-policy"), /^default-src 'none';.* sandbox$/);
      assert.match(headers.get("link"), /rel="api-catalog"/);
      assert.equal(
        (await get(url, { headers: { "if-none-match": headers.get("etag") } })).status,
        304,
      );
    }
    const { linkset } = JSON.parse((await at(".well-known/api-catalog")).text);
    assert.equal(linkset[0].anchor, endpoints.shop);
  });

  await t.step("a page gains links, at the cost of no query and no request", async () => {
    const remove = shop.muPlugin(
      "cost",
      `function cost( $work ) {
        $trace = wp_debug_backtrace_summary();
        if ( preg_match( '/Lintel.(Agents|Connection|Edge|Http)/', $trace ) ) $GLOBALS['work'][] = $trace;
        return $work;
      }
      $GLOBALS['work'] = array();
      add_filter( 'query', 'cost' );
      add_filter( 'pre_http_request', 'cost' );
      add_action( 'shutdown', fn() => print( 'Work: ' . json_encode( $GLOBALS['work'] ) ), PHP_INT_MAX );`,
    );
    const { headers, text } = await at("");
    remove();
    const card = `${shop.url}/.well-known/mcp/server-card.json`;
    assert(headers.get("link").includes(`<${card}>; rel="mcp"`));
    assert.match(headers.get("link"), /api\.w\.org/);
    assert(text.includes(`<link rel="mcp" href="${card}">`));
    assert.equal(text.split("Work: ")[1], "[]");
  });

  await t.step("a skill that is turned off leaves every surface", async () => {
    const paths = [
      CARD,
      ".well-known/mcp/server-card.json",
      ".well-known/ard.json",
      ".well-known/ai-catalog.json",
      "llms.txt",
      "agent",
    ];
    const onEdge = [
      `agent-card/${key}.json`,
      `catalog/${key}.json`,
      `llms/${key}.txt`,
      `agent/${key}`,
    ];
    const surfaces = async () =>
      (await Promise.all([
        ...paths.map((path) => at(path)),
        ...onEdge.map((path) => get(`${edge.url}/v1/${path}`)),
        rpc(endpoints.shop, "tools/list"),
      ])).map(({ status, text }) => status === 200 && text.includes("get_store_info"));
    assert.deepEqual(await surfaces(), Array(11).fill(true));
    await admin("POST", "settings", { skills: { get_store_info: false } });
    assert.deepEqual(await surfaces(), Array(11).fill(false));
    assert.equal((await a2a({ data: { skill: "get_store_info" } })).error.code, -32602);
    assert.match(await lintel("verify-card", `${shop.url}/${CARD}`), /Skills: browse_catalog/);
  });

  await t.step("the owner's page, a real file and an SEO plugin are left alone", async () => {
    const publish = (slug) =>
      shop.php(
        `return wp_insert_post( array( 'post_type' => 'page', 'post_status' => 'publish',
          'post_name' => $input, 'post_content' => 'Our own words' ) );`,
        slug,
      );
    await publish("agent-of-change");
    assert.match((await at("agent")).text, /Connect an AI agent/);
    await publish("agent");
    assert.match((await at("agent", { redirect: "follow" })).text, /Our own words/);
    assert.equal(await servedBy("agent"), "page");

    const remove = shop.muPlugin(
      "seo",
      `add_action( 'template_redirect', function () {
        if ( '/llms.txt' === substr( $_SERVER['REQUEST_URI'], -9 ) ) exit( '# From SEO' );
      }, 99 );`,
    );
    await eventually(async () => assert.equal(await servedBy("llms.txt"), "plugin"));
    assert.equal((await at("llms.txt")).text, "# From SEO");
    remove();
    await eventually(async () => assert.equal(await servedBy("llms.txt"), "lintel"));

    await Deno.writeTextFile(join(shop.root, "llms.txt"), "# From a file");
    assert.equal((await at("llms.txt")).text, "# From a file");
    assert.equal(await servedBy("llms.txt"), "file");
    assert((await admin("GET", "discovery")).llms_lines.includes(`(${endpoints.shop})`));
  });

  await t.step("the owner reads the log and its totals, and erases searches", async () => {
    await a2a({ text: "mug" });
    await call(endpoints.shop, "browse_catalog", { query: "unicorn" });
    const page = await admin("GET", "audit?limit=1&skill=browse_catalog&caller=");
    assert.deepEqual(page.records.map(({ search }) => search), [{ words: "unicorn", found: 0 }]);
    assert(page.next_cursor);
    await assert.rejects(admin("GET", "audit?outcome=odd"), { status: 400, message: /outcome/ });
    const { days, searches } = await admin("GET", "audit/summary?days=2");
    assert.equal(days[0].calls + days[1].calls, 3);
    assert.deepEqual(searches.unanswered, [{ words: "unicorn", count: 1 }]);
    await admin("POST", "audit/erase-searches");
    assert.deepEqual((await admin("GET", "audit/summary")).searches.frequent, []);
  });

  await t.step("an export verifies, and a tampered one fails at the place", async () => {
    const download = async (format) =>
      await get((await admin("POST", "audit/export", { format })).url);
    assert.equal((await download("csv")).text.trim().split("\r\n").length, 4);
    const lines = (await download("bundle")).text.trimEnd().split("\n");
    await using folder = await temporaryFolder();
    async function verify(lines, ...options) {
      const file = join(folder.path, "audit.jsonl");
      await Deno.writeTextFile(file, lines.join("\r\n"));
      return await lintel("verify-audit", file, ...options);
    }
    const { head } = await admin("GET", "audit/check");
    const options = [
      "--jwks",
      `${edge.url}/.well-known/jwks.json`,
      "--head",
      `${head.seq}:${head.hash}`,
    ];
    assert.match(await verify(lines, ...options), /^Verified: 3 records.*passes through/s);
    const edited = lines.with(1, lines[1].replace('"refused"', '"ok"'));
    await assert.rejects(verify(edited), /Line 2: record 1 was edited/);
    await assert.rejects(verify(lines.toSpliced(3, 2)), /Line 4: expected record 2/);
    await assert.rejects(
      verify(lines.with(1, lines[3]).with(3, lines[1])),
      /Line 2: expected record 1/,
    );
    await assert.rejects(verify(lines.slice(0, 5)), /Line 5: the file ends here/);
  });

  await t.step(
    "the plugin follows the head unasked, and flags a rewrite until dismissed",
    async () => {
      await call(endpoints.edge, "browse_catalog");
      await shop.php(`
      update_option( 'lintel_audit_head', array( 'checked_at' => null ) + get_option( 'lintel_audit_head' ) );`);
      await admin("POST", "resync");
      await eventually(async () =>
        assert.equal(await shop.php("return get_option( 'lintel_audit_head' )['head']['seq'];"), 4)
      );
      assert.equal((await admin("GET", "audit/check")).status, "intact");

      await edge.stop();
      {
        using kv = await Deno.openKv(join(edge.data, "lintel.sqlite3"));
        for await (const entry of kv.list({ prefix: ["audit", key] })) await kv.delete(entry.key);
      }
      await edge.restart();
      for (let count = 0; count < 5; count++) await call(endpoints.edge, "browse_catalog");
      for (let look = 0; look < 2; look++) {
        const { status, head, rewritten } = await admin("GET", "audit/check");
        assert.deepEqual([status, head.seq, rewritten.seen.seq], ["rewritten", 5, 4]);
      }
      await admin("POST", "audit/dismiss");
      assert.equal((await admin("GET", "audit/check")).status, "intact");
    },
  );

  await t.step("under plain permalinks, every address that is named works", async () => {
    await shop.php("$GLOBALS['wp_rewrite']->set_permalink_structure( '' );");
    await admin("GET", "state");
    const linked = [...(await at("")).headers.get("link").matchAll(/<([^>]*lintel[^>]*)>/g)];
    const { documents } = await admin("GET", "discovery");
    const { entries } = JSON.parse((await at(".well-known/ard.json")).text);
    const urls = [
      ...linked.map(([, url]) => url),
      ...[...documents, ...entries].map(({ url }) => url),
    ];
    assert.equal(urls.length, 6 + 10 + 2);
    for (const url of urls) {
      assert(url.startsWith(`${shop.url}/index.php?rest_route=`), url);
      assert((await get(url)).headers.has("etag"), url);
    }
    assert.match(await lintel("verify-card", entries[1].url), /^Verified/);
  });

  await t.step("with the edge down, the card is served until it is about to expire", async () => {
    const { text } = await at(CARD);
    await edge.stop();
    const expireIn = (seconds) =>
      shop.php(
        `$stored = get_option( 'lintel_documents' );
        $stored['json'] = preg_replace( '/"expires":\\d+/', '"expires":' . ( time() + $input ), $stored['json'] );
        update_option( 'lintel_documents', array( 'fetched' => 0 ) + $stored );`,
        seconds,
      );
    await expireIn(3600);
    assert.equal((await at(CARD)).text, text);
    await expireIn(299);
    assert.equal((await at(CARD)).status, 503);
    assert.equal(await servedBy(CARD), "nobody");
    assert.equal((await at(".well-known/lintel/jwks.json")).status, 200);
  });

  await t.step("a staging copy has no links and no documents", async () => {
    await shop.php(`
      update_option( 'lintel_connection', array( 'home' => bin2hex( 'https://live.example' ) ) + get_option( 'lintel_connection' ) );`);
    await assertUnlisted();
  });

  assert.deepEqual(shop.phpErrors(), []);
});
