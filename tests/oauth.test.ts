import {
  Client,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import * as handshakeAuth from "@modelcontextprotocol/sdk/client/auth.js";
import { Client as HandshakeClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as HandshakeTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import axe from "axe-core";
import assert from "node:assert/strict";
import { GUEST_ATTEMPTS } from "../edge/oauth/guest-attempts.ts";
import { tokensOf } from "../edge/oauth/tokens.ts";
import {
  addCustomer,
  addOrders,
  bearer,
  CLIENT_NAME,
  flowOf,
  logIn,
  PASSWORD,
  startClient,
} from "./support/oauth.ts";
import { browserTest, launchBrowser, startShop } from "./shop/native.ts";
import { call, rpc } from "./support/agents.ts";
import { assertNoShopperAt, onInstance, openShopForOrders, SHOPPER } from "./support/buying.ts";
import { connect } from "./support/connect.ts";

const ask = (endpoint, headers = {}, args = {}, name = "order_status") =>
  rpc(endpoint, "tools/call", { name, arguments: args }, headers);
const idsOf = ({ orders }) => orders.map(({ id }) => id).sort();
const issuerOf = (edgeEndpoint) => edgeEndpoint.replace("/mcp/", "/oauth/");

/** The official client, which knows only the endpoint, once `consent` has answered in `page`. */
async function signedIn(endpoint, client, page, consent, { handshake = false } = {}) {
  const kept = {};
  const authProvider = {
    redirectUrl: client.redirectUri,
    clientMetadata: { client_name: CLIENT_NAME, redirect_uris: [client.redirectUri] },
    // The client takes only an HTTPS address as `clientMetadataUrl`, and then does just this.
    clientInformation: (context) => ({ client_id: client.id, issuer: context?.issuer }),
    state: () => "a state & more",
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: (url) => page.goto(url.href),
  };
  const Transport = handshake ? HandshakeTransport : StreamableHTTPClientTransport;
  const transport = new Transport(new URL(endpoint), { authProvider });
  const info = { name: "test-agent", version: "1" };
  const agent = handshake
    ? new HandshakeClient(info)
    : new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await agent.connect(transport);
  const status = (args = {}) => agent.callTool({ name: "order_status", arguments: args });
  await assert.rejects(status(), handshake ? handshakeAuth.UnauthorizedError : UnauthorizedError);
  await consent();
  await page.waitForURL(`${client.redirectUri}?*`);
  const answer = new URL(page.url()).searchParams;
  assert.equal(answer.get("state"), "a state & more");
  await transport.finishAuth(handshake ? answer.get("code") : answer);
  return { status, kept, [Symbol.asyncDispose]: () => agent.close() };
}

const asGuest = (page, order, email) => async () => {
  await page.getByLabel("Order number").fill(` #${order}`);
  await page.getByLabel("Billing email").fill(email.toUpperCase());
  await page.getByRole("button", { name: "Allow for this order" }).click();
};

browserTest("orders behind OAuth", async (t) => {
  await using setup = await openShopForOrders({ workers: 1 });
  const { shop, edge, paths, siteKey } = setup;
  await using client = startClient();
  await using browser = await launchBrowser();
  const issuer = issuerOf(paths.direct);
  const [customer, stranger] = [
    await addCustomer(shop, "quenby"),
    await addCustomer(shop, "other"),
  ];
  const [first, second, strangers, guests, otherGuests, guessed] = await addOrders(shop, [
    { customer },
    { customer, paid: false },
    { customer: stranger },
    {},
    {},
    { email: "guessed@shopper.example" },
  ]);
  const cookie = await logIn(shop, "quenby");
  const withVault = (task) => onInstance(edge.data, ({ vault }) => task(tokensOf(vault, siteKey)));
  const aged = (kind, token) =>
    withVault((tokens) =>
      tokens.seal(kind, { ...tokens.open(kind, token), expiresAt: Date.now() })
    );

  async function assertSeesOnly({ status }, own, others) {
    assert.deepEqual(idsOf((await status()).structuredContent), own.toSorted());
    assert.deepEqual(idsOf((await status({ order: own[0] })).structuredContent), [own[0]]);
    const missing = await status({ order: "999999" });
    assert.match(missing.content[0].text, /^order_not_found/);
    for (const order of others) assert.deepEqual(await status({ order }), missing);
  }

  await using elsewhere = await startShop({ permalinks: "plain", path: "/store" });
  const { endpoints: far } = await connect(elsewhere, edge);
  let farTokens;
  await t.step("a shop in a subdirectory, with plain permalinks, is found", async () => {
    const [order] = await addOrders(elsewhere, [{}]);
    await using page = await browser.newPage();
    await using agent = await signedIn(far.shop, client, page, asGuest(page, order, SHOPPER.email));
    await assertSeesOnly(agent, [order], []);
    farTokens = agent.kept.tokens;
  });

  for (const [path, endpoint] of Object.entries(paths)) {
    const flow = flowOf(issuer, endpoint, client);
    const statusWith = async (tokens) => (await ask(endpoint, bearer(tokens))).status;

    await t.step(`${path}: only the order tools are challenged, and that is recorded`, async () => {
      for (const name of ["order_status", "track_shipment"]) {
        const { status, headers } = await ask(endpoint, {}, { order_token: "wrong" }, name);
        assert.equal(status, 401);
        const [, url] = /^Bearer resource_metadata="(.*)", scope="orders:read"$/
          .exec(headers.get("www-authenticate"));
        const { resource, authorization_servers } = await (await fetch(url)).json();
        assert.deepEqual([resource, authorization_servers], [endpoint, [issuer]]);
      }
      const { skill, outcome, code } = (await setup.records()).at(-1);
      assert.deepEqual([skill, outcome, code], [
        "track_shipment",
        "refused",
        "authorization_required",
      ]);
      assert((await call(endpoint, "browse_catalog", {}, bearer({ access_token: "old" }))).total);
    });

    await t.step(
      `${path}: an account holder consents, and withdraws under My Account`,
      async () => {
        await using page = await browser.newPage();
        await using agent = await signedIn(endpoint, client, page, async () => {
          await page.getByRole("link", { name: "Log in to your account" }).click();
          // The login page moves the focus by itself, which would cut typing short.
          await page.locator("#user_login:focus").fill("quenby");
          await page.locator("#user_pass").fill(PASSWORD);
          await page.locator("#wp-submit").click();
          await page.getByRole("button", { name: "Allow as quenby@shopper.example" }).click();
        });
        await assertSeesOnly(agent, [first, second], [strangers, guests]);

        const { access_token } = agent.kept.tokens;
        agent.kept.tokens.access_token = await aged("access", access_token);
        assert.equal((await agent.status()).structuredContent.orders.length, 2, "It refreshes");

        await page.goto(`${shop.url}/my-account/`, { waitUntil: "domcontentloaded" });
        assert.equal(await page.locator(".lintel-consents bdi").last().textContent(), CLIENT_NAME);
        await page.getByRole("button", { name: "Withdraw access" }).last().click();
        await page.getByText("Access has been withdrawn.").first().waitFor();
        assert.equal((await flow.refresh(agent.kept.tokens)).error, "invalid_grant");
        assert.equal(await statusWith(agent.kept.tokens), 401);
      },
    );

    await t.step(`${path}: a guest consents to one order, for the older client`, async () => {
      await using page = await browser.newPage();
      await using agent = await signedIn(endpoint, client, page, async () => {
        const host = new URL(client.id).host;
        const shown = await page.locator("dd").allTextContents();
        assert.deepEqual(shown.slice(0, 3), [CLIENT_NAME, host, host]);
        await page.evaluate(axe.source);
        assert.deepEqual(await page.evaluate("axe.run().then((r) => r.violations)"), []);
        await asGuest(page, guests, SHOPPER.email)();
      }, { handshake: true });
      await assertSeesOnly(agent, [guests], [otherGuests, first]);
    });

    await t.step(
      `${path}: a code needs its verifier, address and client, and works once`,
      async () => {
        const code = await flow.code({ cookie });
        for (
          const [changes, error] of [
            [{ code_verifier: "x".repeat(43) }, "invalid_grant"],
            [{ code_verifier: "" }, "invalid_request"],
            [{ redirect_uri: `${client.redirectUri}/other` }, "invalid_grant"],
            [{ client_id: `${client.id}?other` }, "invalid_grant"],
            [{ code: await aged("code", code) }, "invalid_grant"],
            [{ resource: far.edge }, "invalid_target"],
          ]
        ) assert.equal((await flow.redeem(code, changes)).error, error, JSON.stringify(changes));
        const tokens = await flow.redeem(code);
        assert.equal(await statusWith(tokens), 200);
        assert.equal((await flow.redeem(code)).error, "invalid_grant");
        assert.equal(await statusWith(tokens), 401);
        assert.equal((await flow.refresh(tokens)).error, "invalid_grant");
      },
    );

    await t.step(`${path}: expired, misdirected, reused and revoked tokens fail`, async () => {
      const tokens = await flow.signIn({ cookie });
      const expired = { access_token: await aged("access", tokens.access_token) };
      for (const wrong of [expired, farTokens, { access_token: tokens.refresh_token }]) {
        const { status, headers } = await ask(endpoint, bearer(wrong));
        assert.equal(status, 401);
        assert.match(headers.get("www-authenticate"), /^Bearer error="invalid_token"/);
      }
      for (const other of [...Object.values(paths), far.edge, far.shop]) {
        assert.equal((await ask(other, bearer(tokens))).status, other === endpoint ? 200 : 401);
      }
      assert.equal((await flow.refresh(farTokens)).error, "invalid_grant");

      const rotated = await flow.refresh(tokens);
      assert.equal(await statusWith(rotated), 200);
      assert.equal((await flow.refresh(tokens)).error, "invalid_grant");
      assert.equal(await statusWith(rotated), 401);

      for (const kind of ["access_token", "refresh_token"]) {
        const fresh = await flow.signIn({ cookie });
        assert.equal(await statusWith(fresh), 200);
        assert.equal((await flow.revoke(fresh[kind])).status, 200);
        assert.equal(await statusWith(fresh), 401);
      }
      assert.deepEqual(await shop.sql(`SELECT id FROM wp_lintel_consents WHERE user_id > 0`), []);
    });

    await t.step(`${path}: the shop's word on a consent is final`, async () => {
      const tokens = await flow.signIn({ cookie });
      await shop.sql("DELETE FROM wp_lintel_consents");
      assert.equal(await statusWith(tokens), 401);
      assert.equal((await flow.refresh(tokens)).error, "invalid_grant");
    });

    await t.step(`${path}: an order token opens its order, with no challenge`, async () => {
      await setup.turnOn();
      const args = await setup.sign({ items: await setup.stock(1) });
      const { order, order_token } = await call(endpoint, "place_order", args);
      const { orders: [seen, ...more] } = await call(endpoint, "order_status", { order_token });
      assert.deepEqual([seen.id, seen.paid, more], [order.id, false, []]);
      const { result } = await ask(endpoint, {}, { order_token, order: first });
      assert.match(result.content[0].text, /^order_not_found/);
    });
  }

  const flow = flowOf(issuer, paths.direct, client);

  await t.step("a bad authorization request is shown, and never redirected", async () => {
    for (
      const [changes, fault] of [
        [{ code_challenge_method: "plain" }, /code_challenge_method/],
        [{ code_challenge: "" }, /code_challenge/],
        [{ response_type: "token" }, /response_type/],
        [{ redirect_uri: `${client.redirectUri}?x` }, /redirect_uri/],
        [{ resource: far.edge }, /invalid_target/],
        [{ client_id: client.redirectUri }, /invalid_client/],
      ]
    ) {
      const response = await fetch(flow.authorizeUrl(changes), { redirect: "manual" });
      assert.equal(response.status, 400);
      assert.match(await response.text(), fault);
    }
  });

  await t.step(
    "the page cannot be framed, cached or forged, and takes no for an answer",
    async () => {
      const { headers, answer } = await flow.open({ cookie, state: "s" });
      assert.match(headers.get("content-security-policy"), /frame-ancestors 'none'/);
      assert.match(headers.get("cache-control"), /no-store/);
      for (const [fields, headers] of [[{ lintel_nonce: "" }], [{}, { cookie }]]) {
        assert.equal((await answer({ lintel_answer: "account", ...fields }, headers)).status, 403);
      }
      assert.equal((await (await flow.open()).answer({ lintel_answer: "account" })).status, 403);
      const { error, state, iss, code } = await answer({ lintel_answer: "deny" });
      assert.deepEqual([error, state, iss, code], ["access_denied", "s", issuer, undefined]);
    },
  );

  await t.step("replies hold what was asked, and tracking from each source", async () => {
    await shop.php("update_option( 'woocommerce_feature_fulfillments_enabled', 'yes' );");
    await shop.php(
      `foreach ( array( 'fulfilled' => 'F1', 'unfulfilled' => 'DRAFT' ) as $status => $number ) {
        $order = wc_get_order( $input );
        $parcel = new Automattic\\WooCommerce\\Admin\\Features\\Fulfillments\\Fulfillment();
        $parcel->set_entity_type( WC_Order::class );
        $parcel->set_entity_id( $input );
        $parcel->set_status( $status );
        $parcel->set_items( array( array( 'item_id' => key( $order->get_items() ), 'qty' => 1 ) ) );
        $parcel->set_tracking_number( $number );
        $parcel->set_shipment_provider( 'dhl' );
        $parcel->set_tracking_url( 'https://carrier.example/F1' );
        $parcel->save();
      }
      $order->update_meta_data( '_wc_shipment_tracking_items', array( array( 'tracking_provider' => 'UPS', 'tracking_number' => 'M2', 'custom_tracking_link' => 'javascript:x' ) ) );
      $order->save();`,
      first,
    );
    shop.muPlugin(
      "parcels",
      `add_filter( 'lintel_order_shipments', fn( $all ) => $all ? array( ...$all, array( 'number' => 3 ) ) : $all );`,
    );
    const headers = bearer(await flow.signIn({ cookie }));
    const read = async (name, order) =>
      (await call(paths.direct, name, { order }, headers)).orders[0];
    assert.deepEqual((await read("track_shipment", first)).shipments, [
      { carrier: "dhl", number: "F1", url: "https://carrier.example/F1" },
      { carrier: "UPS", number: "M2" },
      { number: "3" },
    ]);
    assert.match((await read("track_shipment", second)).note, /no tracking/);
    const { total, lines: [line], created_at: _, ...rest } = await read("order_status", first);
    assert.deepEqual(rest, { id: first, number: first, status: "on-hold", paid: true });
    assert.deepEqual([total.amount, line.name, line.quantity, line.total], [1190, "Mug", 3, total]);
  });

  const statusOf = async (tokens) => (await ask(paths.direct, bearer(tokens))).status;
  const asGuestOf = async (lintel_order, lintel_email) =>
    await (await flow.open()).answer({ lintel_answer: "guest", lintel_order, lintel_email });

  await t.step("a client is listed once, and all its consents are withdrawn together", async () => {
    const all = [];
    for (let n = 0; n < 3; n++) all.push(await flow.signIn({ cookie }));
    const url = `${shop.url}/my-account/`;
    const html = await (await fetch(url, { headers: { cookie } })).text();
    const fields = [...html.matchAll(/name="(lintel_\w+)" value="(\w+)"/g)].map((m) => m.slice(1));
    assert.deepEqual(fields.map(([name]) => name), ["lintel_nonce", "lintel_withdraw"]);
    await flow.revoke(all.pop().access_token);
    const body = new URLSearchParams(fields);
    await (await fetch(url, { method: "POST", headers: { cookie }, body, redirect: "manual" }))
      .text();
    for (const tokens of all) assert.equal(await statusOf(tokens), 401);
  });

  await t.step("an account's consent ends when its password changes", async () => {
    const tokens = await flow.signIn({ cookie: await logIn(shop, "other") });
    assert.equal(await statusOf(tokens), 200);
    await shop.php("wp_set_password( 'another-only-for-tests', $input );", stranger);
    assert.equal(await statusOf(tokens), 401);
  });

  await t.step("a guest's consent ends when the order changes hands", async () => {
    const email = "moved@shopper.example";
    for (const change of [{ customer_id: stranger }, { billing: { email: `new-${email}` } }]) {
      const [order] = await addOrders(shop, [{ email }]);
      const tokens = await flow.redeem((await asGuestOf(order, email)).code);
      assert.equal(await statusOf(tokens), 200);
      await shop.admin("PUT", `/wc/v3/orders/${order}`, change);
      assert.equal(await statusOf(tokens), 401);
    }
  });

  await t.step("a guest is not blamed when the edge fails", async () => {
    const mend = shop.muPlugin(
      "failing-edge",
      `add_filter( 'pre_http_request', fn( $answer, $args, $url ) => strpos( $url, 'consent/attempt' )
        ? new WP_Error( 'http_request_failed', 'Timed out' )
        : $answer, 10, 3 );`,
    );
    const { status } = await asGuestOf(guests, SHOPPER.email);
    mend();
    await shop.php("update_option( 'lintel_edge_rests_until', '0' );");
    assert.equal(status, 503);
  });

  await t.step("a guest's failures all look alike, and tries are limited", async () => {
    const { answer } = await flow.open();
    const guess = (lintel_order, lintel_email) =>
      answer({ lintel_answer: "guest", lintel_order, lintel_email });
    const refusal = await guess("999999", "guessed@shopper.example");
    assert.equal(refusal.status, 403);
    assert.deepEqual(await guess(first, SHOPPER.email), refusal, "An account's order");
    for (let n = 1; n < GUEST_ATTEMPTS.order; n++) {
      assert.deepEqual(await guess(guessed, `${n}@shopper.example`), refusal);
    }
    assert((await guess(guessed, "guessed@shopper.example")).code);
    assert.deepEqual(await guess(`#0${guessed}`, "guessed@shopper.example"), refusal);

    assert((await guess(otherGuests, SHOPPER.email)).code);
    for (let n = 0; n < GUEST_ATTEMPTS.address; n++) await guess(`9000${n}`, `${n}@other.example`);
    assert.deepEqual(await guess(otherGuests, SHOPPER.email), refusal);
  });

  await t.step("the edge kept nothing of the shopper's, and PHP logged nothing", () => {
    assertNoShopperAt(edge);
    assert.deepEqual([...shop.phpErrors(), ...elsewhere.phpErrors()], []);
  });
});
