import fc from "fast-check";
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { operations } from "../../shared/connector.ts";
import { openReply, SIGNATURE_HEADER } from "../../shared/signature.ts";
import { shopTest } from "../shop/native.ts";
import { call } from "../support/agents.ts";
import { openShopForOrders, SHOPPER } from "../support/buying.ts";
import { asFields, asHeader, asJson, asQuery, spoiled } from "../support/fuzz-php.ts";
import { runs } from "../support/fuzz.ts";
import { addCustomer, addOrders, flowOf, logIn, startClient } from "../support/oauth.ts";
import { ROOT } from "../support/process.ts";
import { connectionOf, signedRequest } from "../support/signed.ts";

/** In another shopper's order, and in a product that is not published. */
const CANARY = "Zqxcanary";
const FORM = "application/x-www-form-urlencoded";

/** A shop with all skills on, a customer who has consented, and things that nobody here may see. */
async function furnish(setup, client) {
  const { shop, paths, settings } = setup;
  await setup.turnOn();
  await settings({ skills: { request_refund: true } });
  const items = await setup.stock(1_000_000);
  const [customer, other] = [await addCustomer(shop, "quenby"), await addCustomer(shop, "other")];
  const [own, guest, foreign] = await addOrders(shop, [{ customer }, {}, { customer: other }]);
  const draft = await shop.admin("POST", "/wc/v3/products", {
    name: CANARY,
    regular_price: "1",
    status: "draft",
  });
  await shop.sql(
    `UPDATE wp_woocommerce_order_items SET order_item_name = '${CANARY}' WHERE order_id = ${foreign}`,
  );
  const cookie = await logIn(shop, "quenby");
  const flow = flowOf(paths.direct.replace("/mcp/", "/oauth/"), paths.direct, client);
  await flow.signIn({ cookie, scope: "orders:refund" });
  const [{ id: consent }] = await shop.sql("SELECT id FROM wp_lintel_consents");
  const tempting = [foreign, String(draft.id), { order: foreign }, own];
  return { items, orders: { own, guest }, cookie, flow, consent, tempting };
}

/** What the plugin itself says that it serves. */
function routesOf(shop) {
  return shop.php(`
    $admin = array();
    foreach ( rest_get_server()->get_routes( 'lintel/v1' ) as $path => $handlers ) {
      foreach ( str_contains( $path, '/admin/' ) ? $handlers : array() as $handler ) {
        $admin[] = array( key( $handler['methods'] ), $path, array_keys( $handler['args'] ) );
      }
    }
    $documents = array_keys( Lintel\\Agents\\Documents::TYPES );
    return compact( 'admin', 'documents' ) + array( 'doors' => Lintel\\Agents\\Proxy::DOORS );`);
}

/** The query fields, form fields and cookies that the plugin's source reads. */
function fieldsRead() {
  return globSync(join(ROOT, "wp-plugin/includes/**/*.php")).flatMap((file) => {
    const source = readFileSync(file, "utf8");
    const reads = /(?:\$_(?:GET|POST|COOKIE|REQUEST)\[|Form::field\() ?(?:'([\w-]+)'|self::(\w+))/g;
    return [...source.matchAll(reads)].map(([, name, constant]) =>
      name ?? RegExp(`const ${constant} += '(.+)'`).exec(source)[1]
    );
  });
}

/** A good input for each of the connector's operations. */
function operationInputs({ agent }, { items: [{ id }], orders, consent }) {
  const { email: _email, ...shipping } = SHOPPER;
  const basket = {
    lines: [{ id, choices: [], quantity: 1 }],
    addresses: { billing: SHOPPER, shipping },
    shipping_rate: "flat_rate:1",
  };
  const named = { ids: [id], skus: ["MUG"] };
  const signed = {
    reference: "butler/new",
    fingerprint: "f",
    mandate: {},
    agent: { id: agent.id, public_key: agent.public_key },
  };
  const lapses_at = Math.floor(Date.now() / 1000) + 3600;
  const ceiling = { total: "100", currency: "EUR" };
  const order = { ...signed, basket: { ...basket, payment_method: "bacs" }, ceiling };
  const refund = {
    ...signed,
    reference: "butler/new/refund",
    access: { consent },
    order: orders.own,
    reason: "Broken",
    lapses_at,
  };
  return {
    probe: [{}],
    prove: [{}],
    scan: [{ after: Number(id) - 1 }],
    changes: [{ acknowledge: [1] }],
    stock: [named],
    basket: [{ ...named, skill: "quote_cart" }],
    quote: [{ basket: { ...basket, coupon: "TEN" }, agent: "Butler" }],
    appraise: [{ basket }],
    order: [order, { ...order, referral: { reasons: ["quantity"], lapses_at } }],
    mandates: [{ references: ["butler/new"], close: ["butler/new"] }],
    orders: [{ skill: "order_status", access: { consent }, order: orders.own }],
    refund: [
      { ...refund, ask: { amount: "0.01", ceiling: "5" } },
      { ...refund, ask: { lines: [{ id: orders.line, quantity: 1 }], ceiling: "5" } },
    ],
    refunds: [{ references: ["butler/new/refund"] }],
    end_consent: [{ consent: "0".repeat(32) }],
  };
}

/** A good input for each admin route that takes any. Custom skills call only `endpoint`. */
function adminInputs({ agent, defaults }, { items: [{ id }] }, endpoint) {
  const skill = { name: "hook", description: "A hook", mode: "webhook", endpoint };
  const guardrails = {
    ...defaults.guardrails,
    products: { mode: "except", products: ["1"], categories: ["1"], otherwise: "ask" },
    destination: { countries: ["DE"], otherwise: "ask" },
  };
  const day = "2026-01-01T00:00:00Z";
  return {
    connect: { invite: "mug" },
    settings: {
      ...defaults,
      skills: { recommend: true },
      excluded_products: ["1"],
      excluded_categories: ["1"],
      trusted_agents: [agent],
      guardrails,
      offline_methods: ["bacs"],
    },
    audit: { cursor: "", skill: "a", outcome: "ok", caller: "a", from: day, to: day, limit: 5 },
    "audit/summary": { days: 7 },
    "audit/export": { format: "csv" },
    "custom-skills/create": { skill },
    "custom-skills/update": { id: "hook", skill },
    "custom-skills/delete": { id: "hook" },
    "custom-skills/rotate": { id: "hook" },
    "custom-skills/probe": { id: "hook" },
    "custom-skills/test": { id: "hook", arguments: "{}" },
    "approvals/1/approve": { checked_failures: 0, id: 1 },
    "approvals/1/decline": { id: 1 },
    "guardrails/dry-run": { guardrails, total: "5", country: "DE", items: [{ id, quantity: 1 }] },
    sales: { days: 7 },
  };
}

shopTest("no request makes the plugin fail, hang, warn or tell what it must not", async (t) => {
  await using setup = await openShopForOrders();
  await using client = startClient();
  const { shop, edge, paths } = setup;
  const furniture = await furnish(setup, client);
  const { items, orders, cookie, flow, tempting } = furniture;
  [{ line: orders.line }] = await shop.sql(
    `SELECT order_item_id line FROM wp_woocommerce_order_items WHERE order_id = ${orders.own}`,
  );
  const connection = await connectionOf(shop);
  const routes = await routesOf(shop);
  const fieldsSent = new Set();
  const faults = [];
  let logged = shop.phpErrors().length;
  let sent = 0;

  async function request(url, { query, form, cookies, ...init } = {}) {
    Object.keys({ ...query, ...form, ...cookies }).forEach((name) => fieldsSent.add(name));
    const response = await fetch(`${url}${url.includes("?") ? "&" : "?"}${asQuery(query)}`, {
      ...form !== undefined && { method: "POST", body: asFields(form) },
      ...init,
      headers: {
        "content-type": form === undefined ? "application/json" : FORM,
        ...init.headers,
        cookie: `${init.headers?.cookie ?? ""}; ${asQuery(cookies, "; ")}`,
      },
      redirect: "manual",
      signal: AbortSignal.timeout(30_000),
    });
    return { status: response.status, headers: response.headers, text: await response.text() };
  }

  /**
   * Sends the example and spoiled copies of it, and gives the reply to the example. WooCommerce's
   * own pages fail on some of these without Lintel, so there only what names the plugin counts.
   */
  async function fuzz(
    label,
    example,
    count,
    send,
    { isOwner = false, isWooCommerces = false } = {},
  ) {
    const { numRuns, seed } = runs(count);
    const cases = fc.sample(spoiled(example, tempting), { numRuns, seed: seed + sent });
    const replies = [];
    for (const { input, change } of [{ input: example, change: "unspoiled" }, ...cases]) {
      const reply = await send(input ?? {});
      replies.push(reply);
      sent++;
      const log = shop.phpErrors().slice(logged);
      logged += log.length;
      const secrets = isOwner ? [connection.secret] : [connection.secret, CANARY];
      // PHP itself reports a form that is nested too deep, before any plugin has loaded.
      const warning = log.find((line) =>
        isWooCommerces
          ? line.includes("/wp-plugin/")
          : !line.includes("Input variable nesting level")
      );
      const failed = reply.status >= 500 && !(isWooCommerces && log.length > 0);
      const fault = warning ?? reply.fault ?? (failed && `HTTP ${reply.status}`);
      const leak = secrets.some((secret) => reply.text.includes(secret)) && "It told a secret";
      if (fault || leak) faults.push(`${label}, ${change}: ${fault || leak}`.slice(0, 400));
    }
    return replies[0];
  }

  const step = (name, run) =>
    t.step(name, async () => {
      await run();
      assert.equal(faults.length, 0, `\n${faults.splice(0).join("\n")}`);
    });

  const headersOf = (headers) =>
    Object.fromEntries(
      Object.entries({ ...headers }).filter(([name]) => /^[a-z-]+$/.test(name))
        .map(([name, value]) => [name, asHeader(value)]),
    );
  const addressesOf = (path) => [
    `${shop.url}/${path}`,
    `${shop.url}/index.php?rest_route=/lintel/v1/${path}`,
  ];

  await step("the proxy", async () => {
    const headers = {
      "content-type": "application/json",
      "mcp-protocol-version": "2025-11-25",
      "mcp-method": "tools/call",
      "user-agent": "Butler",
      "x-forwarded-for": "192.0.2.1",
      "x-forwarded-proto": "http",
      accept: "application/json",
      authorization: "",
      origin: "",
      [SIGNATURE_HEADER]: "",
    };
    const params = { name: "check_availability", arguments: { items } };
    const body = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
    for (const url of routes.doors.flatMap(addressesOf)) {
      const good = await fuzz(url, { headers, body }, 40, (input) =>
        request(url, {
          method: "POST",
          headers: headersOf(input.headers),
          body: asJson(input.body),
        }));
      assert.match(good.text, /"live":true/);
      const huge = await request(url, { method: "POST", body: "[".repeat(20_000_000) });
      assert.equal(huge.status, 413);
    }
  });

  await step("discovery documents", async () => {
    const example = { headers: { "if-none-match": "a", accept: "a" }, query: { rest_route: "" } };
    const methods = ["GET", "HEAD", "GET", "POST", "GET", "OPTIONS", "DELETE"];
    for (const url of routes.documents.flatMap(addressesOf)) {
      let turn = 0;
      const good = await fuzz(url, example, 3, ({ headers, query }) =>
        request(url, {
          method: turn++ ? methods[sent % methods.length] : "GET",
          headers: headersOf(headers),
          // WordPress's own REST API fails on a route that is not text, wherever it is asked.
          query: turn > 1 && { unused: query?.rest_route },
        }));
      assert.equal(good.status, 200, url);
    }
  });

  const inputs = operationInputs(setup, furniture);

  await step("the connector, unsigned", async () => {
    const signature = `t=${Math.floor(Date.now() / 1000)},n=${"0".repeat(32)},v1=${"0".repeat(64)}`;
    for (const [operation, [body]] of Object.entries(inputs)) {
      await fuzz(operation, { signature, body, suffix: "" }, 6, async (input) => {
        const rest_route = `/lintel/v1/connector/${operation}${asHeader(input.suffix)}`;
        const reply = await request(`${shop.url}/index.php`, {
          method: "POST",
          query: { rest_route },
          headers: { [SIGNATURE_HEADER]: asHeader(input.signature) },
          body: asJson(input.body),
        });
        return { ...reply, fault: reply.status === 401 ? undefined : `HTTP ${reply.status}` };
      });
    }
  });

  await step("the connector, signed", async () => {
    assert.deepEqual(Object.keys(inputs).sort(), ["probe", ...Object.keys(operations)].sort());
    for (const [operation, examples] of Object.entries(inputs)) {
      for (const example of examples) {
        operations[operation]?.input.parse(example);
        const count = Math.ceil(JSON.stringify(example).length / 20);
        const good = await fuzz(operation, example, count, async (input) => {
          // A mandate that the shop has seen is answered without a look at the rest.
          const body = JSON.stringify(input).replaceAll("butler/new", `butler/${sent}`);
          const reply = await signedRequest(connection, "to-shop", operation, body)();
          const json = openReply(connection.secret, reply.nonce, reply.text);
          const isClear = json && !/"(shop|database)_failed"/.test(json);
          return { ...reply, fault: isClear ? undefined : `It answered ${reply.text}` };
        });
        assert.doesNotMatch(good.text, /"code":"(?!not_ordered|EUR)/, good.text);
        // An order takes only a few refund requests at a time.
        await shop.sql(`DELETE FROM wp_lintel_mandates WHERE order_id = ${orders.own}`);
      }
    }
  });

  await step("the consent page and its forms", async () => {
    const page = await fetch(flow.authorizeUrl());
    const [, lintel_nonce] = /name="lintel_nonce" value="(\w+)"/.exec(await page.text());
    const [name, browser] = page.headers.get("set-cookie").split(";")[0].split("=");
    const visit = {
      query: Object.fromEntries(new URL(page.url).searchParams),
      cookies: { [name]: browser },
    };
    const send = (input) => request(`${shop.url}/index.php`, input);
    assert.equal((await fuzz("page", visit, 25, send)).status, 200);
    const form = {
      lintel_nonce,
      lintel_answer: "guest",
      lintel_order: orders.guest,
      lintel_email: SHOPPER.email,
    };
    const good = await fuzz("answer", form, 35, (form) => send({ ...visit, form }));
    assert.match(good.headers.get("location"), /code=/);

    const account = await shop.php("return wc_get_page_permalink( 'myaccount' );");
    const { text } = await request(account, { headers: { cookie } });
    const withdrawal = Object.fromEntries(
      [...text.matchAll(/name="(lintel_\w+)" value="(\w+)"/g)].map((match) => match.slice(1)),
    );
    await fuzz("withdraw", withdrawal, 10, (form) => request(account, { form }));
    await fuzz(
      "withdraw",
      withdrawal,
      10,
      (form) => request(account, { form, headers: { cookie } }),
    );
    assert.deepEqual(await shop.sql("SELECT id FROM wp_lintel_consents WHERE user_id > 0"), []);
  });

  await step("checkout links and pay links", async () => {
    const link = new URL((await call(paths.direct, "quote_cart", { items })).checkout_url);
    const opening = { ...Object.fromEntries(link.searchParams), replace: "a" };
    const open = (query) => request(link.origin + link.pathname, { query, headers: { cookie } });
    // This leaves an error in the session, which must not count against the link's basket.
    await request(shop.url, { form: { lintel_withdraw: "" }, headers: { cookie } });
    const opened = await fuzz("checkout link", opening, 20, open);
    assert.equal(opened.status, 302, opened.text.slice(-600));

    const placed = await call(paths.direct, "place_order", await setup.sign({ items }));
    const { origin, pathname, searchParams } = new URL(placed.pay_url);
    const query = Object.fromEntries(searchParams);
    const theirs = { isWooCommerces: true };
    const show = (query) => request(origin + pathname, { query });
    const shown = await fuzz("pay link", query, 10, show, theirs);
    assert.equal(shown.status, 200);

    const api = `${shop.url}/wp-json/wc/store/v1`;
    const headers = { nonce: (await request(`${api}/cart`)).headers.get("nonce") };
    const address = { country: "DE", state: "", postcode: "10115", city: "Bonn", address_1: "A" };
    const payment = { key: query.key, billing_address: address, shipping_address: address };
    const pay = (body) =>
      request(`${api}/checkout/${placed.order.id}`, {
        method: "POST",
        headers,
        body: asJson(body),
      });
    const moved = await fuzz("pay route", payment, 20, pay, theirs);
    await fuzz("pay route", { ...payment, billing_address: { country: ["DE"] } }, 5, pay, theirs);
    assert.equal(moved.status, 409, moved.text);
  });

  const session = async (cookie) => {
    const ajax = `${shop.url}/wp-admin/admin-ajax.php?action=rest-nonce`;
    return { cookie, "x-wp-nonce": (await request(ajax, { headers: { cookie } })).text };
  };
  const examples = adminInputs(setup, furniture, client.redirectUri);
  const adminRoutes = routes.admin.map(([method, pattern, parameters]) => {
    const name = pattern.replace("/lintel/v1/admin/", "").replace(/\(.*\)/, "1");
    const example = examples[name] ?? {};
    const send = (headers) => (input) => {
      const url = `${shop.url}/wp-json/lintel/v1/admin/${name}`;
      if (method === "GET") return request(url, { headers, query: input });
      const body = sent % 3 === 2 && input !== example ? { form: input } : { body: asJson(input) };
      return request(url, { method, headers, ...body });
    };
    assert.deepEqual(parameters.filter((parameter) => !(parameter in example)), [], name);
    const size = Math.ceil(JSON.stringify(example).length / 20);
    return { name, label: `${method} ${name}`, example, size, send };
  });

  for (const [who, status] of [["a visitor", 401], ["a customer", 403]]) {
    await step(`admin routes, as ${who}`, async () => {
      const headers = status === 403 ? await session(cookie) : {};
      for (const { label, example, size, send } of adminRoutes) {
        const good = await fuzz(label, example, Math.ceil(size / 6), async (input) => {
          const reply = await send(headers)(input);
          return { ...reply, fault: reply.status < 400 ? "It was let in" : undefined };
        });
        assert.equal(good.status, status, label);
      }
    });
  }

  await step(
    "settings take no line break in an id, and no more switches than the limit",
    async () => {
      const switches = (prefix) =>
        Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`${prefix}${n}`, true]));
      await setup.settings({ skills: switches("a") });
      for (
        const changes of [
          { skills: switches("b") },
          { skills: { "mug\n": true } },
          { excluded_products: ["1\n"] },
        ]
      ) await assert.rejects(setup.settings(changes), { code: "rest_invalid_param" });
    },
  );

  await step("huge bodies are refused", async () => {
    const huge = "x".repeat(5_000_000);
    const scan = await signedRequest(connection, "to-shop", "scan", { after: 0, huge })();
    assert.equal(scan.status, 413, scan.text);
    for (const name of ["connect", "custom-skills/create", "settings"]) {
      const body = { invite: huge, endpoint: huge };
      await assert.rejects(shop.admin("POST", `/lintel/v1/admin/${name}`, body), { status: 400 });
    }
  });

  await step("a decision is on the request in its path, whatever its body names", async () => {
    await setup.limit({ quantity: { max: 0, otherwise: "ask" } });
    await call(paths.direct, "place_order", await setup.sign({ items }));
    const { id } = (await shop.admin("GET", "/lintel/v1/admin/approvals")).approvals.at(-1);
    await assert.rejects(shop.admin("POST", "/lintel/v1/admin/approvals/0/decline", { id }), {
      code: "not_waiting",
    });
  });

  await step("admin routes, as the owner", async () => {
    const headers = await session(await shop.adminCookie());
    const last = ({ name }) => Number(name === "disconnect");
    for (
      const { label, example, size, send } of adminRoutes.toSorted((a, b) => last(a) - last(b))
    ) {
      const good = await fuzz(label, example, size, async (input) => {
        const reply = await send(headers)(input);
        // No setting that WordPress saves may be one that the edge then refuses.
        const isCutOff = reply.text.includes('"connection":"unreachable"');
        return { ...reply, fault: isCutOff ? reply.text.slice(-200) : undefined };
      }, { isOwner: true });
      assert.doesNotMatch(good.text, /"(rest_\w+|bad_request)"/, label);
    }
  });

  await step("every field that the plugin reads was tried, and the edge logged no error", () => {
    assert.deepEqual(fieldsRead().filter((name) => !fieldsSent.has(name)), []);
    assert.deepEqual(edge.logs().filter(({ level }) => level === "error"), []);
  });

  await step("uninstalling leaves an order's record of what was paid", async () => {
    await shop.php("Lintel\\Plugin::uninstall();");
    const paid = "return wc_get_order( $input )->get_meta( '_lintel_paid_total' );";
    assert.equal(Number(await shop.php(paid, orders.own)), 11.9);
  });
});
