import assert from "node:assert/strict";
import { DAY, MINUTE } from "../shared/clock.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { rpc } from "./support/agents.ts";
import { connect, PROFILE } from "./support/connect.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";
import { inProcessEdge } from "./support/in-process.ts";
import { connectionOf, signedRequest } from "./support/signed.ts";
import { createInvite } from "../edge/sites/invites.ts";

Deno.test("registering needs a live invite and an address that the edge may call", async () => {
  await using app = await inProcessEdge();
  const token = (await createInvite(app.edge, 1)).link.split("/").at(-1);
  const register = async (fields) => {
    const { status, json } = await app.post("/v1/sites", {
      invite: token,
      home_url: "https://shop.example",
      profile: PROFILE,
      ...fields,
    });
    return [status, json.code];
  };
  assert.deepEqual(await register({ invite: "0".repeat(48) }), [403, "bad_invite"]);
  assert.deepEqual(await register({ profile: {} }), [400, "bad_request"]);
  assert.deepEqual(await register({ invite: "x".repeat(300_000) }), [413, "too_large"]);
  for (
    const home_url of [
      "shop.example",
      "http://shop.example",
      "https://shop.example:8443",
      "https://127.0.0.1",
      "https://a:b@shop.example",
      "https://shop.example/?x",
    ]
  ) {
    assert.deepEqual(await register({ home_url }), [400, "bad_address"], home_url);
  }
  assert.deepEqual(await Array.fromAsync(app.edge.sites.all()), []);

  assert.deepEqual([await register({}), await register({})], [[201, undefined], [201, undefined]]);
  const [site, ...others] = await Array.fromAsync(app.edge.sites.all());
  assert.deepEqual([site.state, others], ["pending", []]);
  const { status, json } = await app.post(`/v1/mcp/${site.key}`, {
    jsonrpc: "2.0",
    id: 1,
    method: "ping",
  });
  assert.deepEqual([status, json.error.message], [404, "site not found"]);

  await app.edge.lifecycle.admit(site.key);
  assert.ok(await app.edge.sites.served(site.key));
  assert.deepEqual(await register({}), [403, "bad_invite"]);
  app.skip(7 * DAY);
  assert.equal(await app.edge.sites.served(site.key), undefined, "a proof lapses unless renewed");
});

Deno.test("an invite expires", async () => {
  await using app = await inProcessEdge();
  const token = (await createInvite(app.edge, 1)).link.split("/").at(-1);
  app.skip(DAY);
  const { status } = await app.post("/v1/sites", {
    invite: token,
    home_url: "https://shop.example",
    profile: PROFILE,
  });
  assert.equal(status, 403);
});

shopTest("a WordPress without WooCommerce connects, and leaves cleanly", async (t) => {
  await using shop = await startShop({ woocommerce: false, workers: 1 });
  await using edge = await startEdge();
  const admin = (method, route, body?) => shop.admin(method, `/lintel/v1/admin/${route}`, body);
  const operator = (path, method = "POST") =>
    fetch(`${edge.url}/v1/operator/${path}`, {
      method,
      headers: { authorization: `Bearer ${edge.operatorSecret}` },
    });
  const states = async () =>
    Object.fromEntries(
      (await (await operator("sites", "GET")).json()).sites.map(({ key, state }) => [key, state]),
    );
  const card = () => fetch(`${shop.url}/.well-known/mcp/server-card.json`);
  const stored = async () =>
    [
      ...await shop.sql(
        "SELECT option_name AS name FROM wp_options WHERE option_name LIKE '%lintel%'",
      ),
      ...await shop.sql(
        "SELECT table_name AS name FROM information_schema.tables WHERE table_name LIKE '%lintel%'",
      ),
    ].map(({ name }) => name);

  await t.step("a bad link gets a clear error and changes nothing", async () => {
    for (
      const [invite, code] of [
        ["hello", "bad_invite_link"],
        [(await edge.invite()).slice(0, -1), "bad_invite_link"],
        [`${edge.url}/invite/${"0".repeat(48)}`, "bad_invite"],
      ]
    ) await assert.rejects(admin("POST", "connect", { invite }), { code });
    await assert.rejects(admin("POST", "settings", { paused: true, endpoint: "elsewhere" }), {
      status: 400,
    });
    assert.deepEqual(await stored(), []);
    assert.equal((await card()).status, 404);
    assert.equal(
      (await fetch(`${shop.url}/index.php?rest_route=/lintel/v1/admin/state`)).status,
      401,
    );
  });

  await t.step("naming someone else's address proves nothing", async () => {
    const invite = (await edge.invite()).split("/").at(-1);
    const body = JSON.stringify({ invite, home_url: shop.url, profile: PROFILE });
    const site = await (await fetch(`${edge.url}/v1/sites`, { method: "POST", body })).json();
    const status = async () =>
      JSON.parse(
        (await signedRequest({ ...site, edge: edge.url }, "to-edge", "status", {
          profile: PROFILE,
        })()).text,
      );
    await eventually(async () => assert.equal((await status()).problem?.code, "not_lintel"));
    assert.equal((await status()).verified, false);
    assert.equal((await rpc(`${edge.url}/v1/mcp/${site.site_key}`, "ping")).status, 404);
  });

  const { endpoints, skills } = await connect(shop, edge);
  const connection = await connectionOf(shop);

  await t.step("it says which skills need WooCommerce, and offers none", async () => {
    assert.deepEqual(new Set(skills.map(({ state }) => state)), new Set(["needs_woocommerce"]));
    assert.deepEqual((await rpc(endpoints.shop, "tools/list")).result.tools, []);
    assert.equal((await (await card()).json()).endpoint, endpoints.shop);
    assert.ok(!JSON.stringify(await admin("GET", "state")).includes(connection.secret));
  });

  for (const [direction, operation] of [["to-shop", "prove"], ["to-edge", "resync"]]) {
    await t.step(
      `${direction}: unsigned, replayed, stale and misdirected requests are refused`,
      async () => {
        const send = (signed?) => signedRequest(connection, direction, operation, {}, signed);
        const refusal = ({ status, text }) => `${status} ${JSON.parse(text).code}`;
        const good = send();
        assert.equal(refusal(await good({})), "401 bad_signature");
        assert.equal((await good()).status, 200);
        assert.equal(refusal(await good()), "401 replayed");
        for (const skew of [-6, 6]) {
          assert.equal(
            refusal(await send({ now: Date.now() + skew * MINUTE })()),
            "401 stale_signature",
          );
        }
        for (
          const signed of [
            { secret: "another site's secret" },
            { site: "0".repeat(24) },
            { operation: "disconnect" },
            { body: "{ }" },
            { direction: direction === "to-shop" ? "to-edge" : "to-shop" },
          ]
        ) assert.equal(refusal(await send(signed)()), "401 bad_signature");
      },
    );
  }

  await t.step("signed nonsense gets a clear error", async () => {
    const send = async (...request) => (await signedRequest(connection, ...request)()).text;
    assert.match(await send("to-shop", "prove", "{"), /"bad_input"/);
    assert.match(await send("to-shop", "teleport", {}), /"unknown_operation"/);
    assert.match(
      await send("to-edge", "status", { profile: { version: 1e15 } }),
      /"bad_request".*profile\./,
    );
    assert.equal((await (await card()).json()).title, "Test Shop");
  });

  await t.step("a table that a cleaner dropped is made again", async () => {
    await shop.sql("DROP TABLE wp_lintel_nonces");
    const remove = shop.muPlugin("quiet", "$GLOBALS['wpdb']->suppress_errors();");
    assert.equal((await signedRequest(connection, "to-shop", "prove", {})()).status, 200);
    remove();
  });

  await t.step("a page of the owner's at /mcp keeps working beside the endpoint", async () => {
    await shop.php(
      "wp_insert_post( array( 'post_type' => 'page', 'post_status' => 'publish', 'post_name' => 'mcp', 'post_title' => 'My Cat Pictures' ) );",
    );
    assert.match(await (await fetch(`${shop.url}/mcp/`)).text(), /My Cat Pictures/);
    const form = { method: "POST", body: new URLSearchParams({ message: "x" }) };
    assert.match(await (await fetch(`${shop.url}/mcp/`, form)).text(), /My Cat Pictures/);
    assert.deepEqual((await rpc(`${shop.url}/mcp`, "ping")).result, {});
  });

  await t.step("a copy at another address stands down", async () => {
    const remove = shop.muPlugin(
      "staging",
      `add_filter( 'option_home', fn( $home ) => str_replace( '127.0.0.1', 'localhost', $home ) );`,
    );
    assert.equal((await admin("GET", "state")).connection, "copy");
    assert.notEqual((await signedRequest(connection, "to-shop", "prove", {})()).status, 200);
    remove();
  });

  await t.step("registering the address again makes a new site, and retires the old", async () => {
    await shop.php("delete_option( 'lintel_connection' );");
    const again = await connect(shop, edge);
    assert.notEqual(again.endpoints.edge, endpoints.edge);
    await eventually(async () => assert.equal((await rpc(endpoints.edge, "ping")).status, 404));
  });

  await t.step("a revoked site is gone from the edge and from its own domain", async () => {
    const { site_key } = await connectionOf(shop);
    assert.equal((await operator(`sites/${site_key}/revoke`)).status, 200);
    assert.equal((await rpc(endpoints.shop, "ping")).error.message, "site not found");
    assert.equal((await admin("GET", "state")).problem.code, "bad_signature");
    assert.equal((await card()).status, 404);
    assert.equal((await admin("POST", "disconnect")).connection, "none");
  });

  await t.step("uninstalling disconnects, and leaves nothing behind", async () => {
    await admin("POST", "connect", { invite: ` <${await edge.invite()}>.\n` });
    await admin("POST", "settings", { paused: true });
    const { site_key } = await connectionOf(shop);
    await shop.php("deactivate_plugins( 'lintel/lintel.php' );");
    await shop.php("uninstall_plugin( 'lintel/lintel.php' );");
    assert.equal((await states())[site_key], "disconnected");
    assert.deepEqual(await stored(), []);
    assert.deepEqual(shop.phpErrors(), []);
  });
}, { woocommerce: false });
