import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { getPublicKeyAsync } from "@noble/ed25519";
import axe from "axe-core";
import { packagePlugin } from "../.ci/plugin.ts";
import { HOUR } from "../shared/clock.ts";
import { digestOf, signMandate } from "../shared/mandate.ts";
import { browserTest, launchBrowser, startShop } from "./shop/native.ts";
import { call, officialClients, rpc } from "./support/agents.ts";
import { SHOPPER } from "./support/buying.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";

const MARKUP = `Teapot <img src=x onerror="console.error('lintel ran markup')">`;

const AGENT = `<img src=x onerror="console.error('agent')">`;
const SEARCH = `<svg onload=console.error(404)>`;

const TEAPOT = [{ sku: "POT" }];

const STOCK_THE_SHOP = `
  update_option( 'woocommerce_cheque_settings', [ 'enabled' => 'yes' ] );
  $kitchen = wp_insert_term( 'Kitchen & dining', 'product_cat' )['term_id'];
  $mugs = wp_insert_term( 'Mugs', 'product_cat', [ 'parent' => $kitchen ] )['term_id'];
  foreach ( [ 'LAMP' => 'Brass lamp', 'MUG' => 'Enamel mug', 'POT' => $input ] as $sku => $name ) {
    $product = new WC_Product_Simple();
    $product->set_props( [ 'name' => $name, 'sku' => $sku, 'regular_price' => '12.50' ] );
    $product->set_virtual( true );
    $product->set_category_ids( 'MUG' === $sku ? [ $mugs ] : [] );
    $product->save();
  }`;

const FIREWALL = `
  if ( 0 === strpos( $_SERVER['HTTP_USER_AGENT'] ?? '', 'Lintel' ) ) {
    http_response_code( 403 );
    exit( 'Forbidden' );
  }`;

const CONNECTED_ELSEWHERE = `
  $connection = [ 'home' => bin2hex( $input ) ] + get_option( 'lintel_connection' );
  update_option( 'lintel_connection', $connection );`;

const WEBHOOK = `<?php
  header( 'Content-Type: application/json' );
  echo json_encode( [ 'got' => json_decode( file_get_contents( 'php://input' ) )->arguments ?? 0 ] );`;

const cardOf = (shop) => fetch(`${shop.url}/.well-known/mcp/server-card.json`);
const endpointOf = async (shop) => (await (await cardOf(shop)).json()).remotes[0].url;
const skusOf = ({ products }) => products.map(({ sku }) => sku).sort();

/** An agent with a key: the line that its owner is sent, and signed calls that it can send. */
async function buyer(endpoint) {
  const seed = randomBytes(32);
  const public_key = Buffer.from(await getPublicKeyAsync(seed)).toString("base64url");
  async function sign(action, request) {
    const { mandate_terms: terms, total } = await call(endpoint, "quote_cart", { items: TEAPOT });
    const mandate = await signMandate({
      mandate_id: crypto.randomUUID(),
      site_id: terms.site_id,
      agent_id: "butler",
      issued_at: new Date().toISOString(),
      expires_at: new Date(Date.now() + HOUR).toISOString(),
      nonce: randomBytes(16).toString("hex"),
      intent: {
        action,
        merchant: terms.merchant,
        max_amount: total.amount,
        currency: total.currency,
        digest: digestOf(request),
      },
    }, { key_id: "one", private_key: seed.toString("base64url") });
    return () => call(endpoint, action, { ...request, mandate });
  }
  return { line: JSON.stringify({ id: "butler", name: AGENT, key_id: "one", public_key }), sign };
}

/** Fails on a serious finding of axe's, on markup that became elements, or on sideways scrolling. */
async function inspect(page) {
  if (!await page.evaluate("'axe' in window")) await page.evaluate(axe.source);
  const found = await page.evaluate(`(async () => {
    const scope = document.querySelector(".lintel-dialog") ?? document.querySelector("#lintel-admin");
    const ending = document.getAnimations().filter((a) => a.effect.getTiming().iterations === 1);
    await Promise.allSettled(ending.map((animation) => animation.finished));
    const { violations } = await axe.run(scope, { resultTypes: ["violations"] });
    return {
      violations: violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => id + ": " + nodes[0].html + nodes[0].failureSummary),
      injected: document.querySelectorAll("img[onerror], svg[onload]").length,
      overflow: Math.max(0, document.documentElement.scrollWidth - innerWidth),
    };
  })()`);
  assert.deepEqual(found, { violations: [], injected: 0, overflow: 0 }, JSON.stringify(found));
}

/** Keeps every text that the browser receives, and every error raised on Lintel's page. */
function watch(page) {
  const seen = { bodies: [], errors: [] };
  page.on("response", (response) => {
    if (!/\.php|\/wp-json\//.test(response.url())) return;
    // A redirect has no body, and neither has a request that a reload cut off.
    const body = response.text().catch(() => "");
    seen.bodies.push(body.then((text) => JSON.stringify(response.headers()) + text));
  });
  const note = (text) => page.url().includes("page=lintel") && seen.errors.push(text);
  page.on("pageerror", (error) => note(error.stack));
  page.on("console", (message) => {
    // Chromium itself logs each refused request, such as the one with a bad link.
    const ours = !message.text().startsWith("Failed to load resource");
    if (ours && ["error", "warning"].includes(message.type())) note(message.text());
  });
  return seen;
}

browserTest("an owner installs Lintel, connects it and runs it from wp-admin", async (t) => {
  const zip = await packagePlugin();
  await using shop = await startShop({ plugin: "none", workers: 1 });
  await using edge = await startEdge();
  await shop.php(STOCK_THE_SHOP, MARKUP);
  await using browser = await launchBrowser();
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ permissions, reducedMotion: "reduce" });
  const seen = watch(page);

  // Each step builds on the last, so the first failure ends the test.
  const step = async (name, run) => assert(await t.step(name, run), `Stopped at: ${name}`);
  const screen = page.locator("#lintel-admin");
  const button = (name) => screen.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const answer = (name) => dialog.getByRole("button", { name, exact: true }).click();
  const card = (name) => screen.getByRole("region", { name, exact: true });
  const openTab = (name) => screen.getByRole("navigation").getByRole("link", { name }).click();
  const shows = (text, within = screen) => within.getByText(text).first().waitFor();
  const tools = async () =>
    (await rpc(`${shop.url}/mcp`, "tools/list")).result.tools.map(({ name }) => name);
  const pick = async (field, words, name) => {
    await page.getByRole("combobox", { name: field, exact: true }).fill(words);
    await page.getByRole("option", { name }).click();
  };
  const browse = async () => skusOf(await call(`${shop.url}/mcp`, "browse_catalog"));
  const catalogBecomes = (skus) => eventually(async () => assert.deepEqual(await browse(), skus));

  await step("the zip uploads and activates", async () => {
    await page.request.post(`${shop.url}/wp-login.php`, {
      form: { log: shop.login.user, pwd: shop.login.password },
      maxRedirects: 0,
    });
    await page.goto(`${shop.url}/wp-admin/plugin-install.php?tab=upload`);
    await page.locator("#pluginzip").setInputFiles(zip);
    await page.getByRole("button", { name: "Install Now" }).click();
    await page.getByRole("link", { name: "Activate Plugin" }).click();
    await page.locator("#adminmenu").getByRole("link", { name: "Lintel" }).click();
    await screen.getByText("No invite link?").click();
    await inspect(page);
  });

  await step("a bad link gets a clear error", async () => {
    await screen.getByLabel("Invite link").fill("my invite");
    await page.keyboard.press("Enter");
    assert.match(await screen.locator(".is-error").innerText(), /invite link/i);
    assert.equal(await screen.getByLabel("Invite link").inputValue(), "my invite");
  });

  await step("a failed verification says why, and the owner can start over", async () => {
    const removeFirewall = shop.muPlugin("firewall", FIREWALL);
    await screen.getByLabel("Invite link").fill(await edge.invite());
    await button("Connect").click();
    await button("Start over").waitFor();
    assert.match(await screen.locator(".is-error").first().innerText(), /firewall/);
    await button("Start over").click();
    await shows("Connect your shop");
    removeFirewall();
  });

  await step("an invite connects, the sync ends and the endpoint copies", async () => {
    await screen.getByLabel("Invite link").fill(` ${await edge.invite()} `);
    await button("Connect").click();
    await shows("3 products are synced");
    await button("Copy").click();
    await button("Copied").waitFor();
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), `${shop.url}/mcp`);
  });
  const secret = await shop.php("return get_option( 'lintel_connection' )['secret'];");

  await step("the owner's first search is answered as an agent's is", async () => {
    await screen.getByLabel("What is the shopper looking for?").fill("teapot");
    await button("Search").click();
    await shows("1 product found");
    await inspect(page);
    await screen.getByRole("tab", { name: "As the agent sees it" }).click();
    const shown = JSON.parse(await card("Reply").innerText());
    const query = { query: "teapot", limit: 5 };
    assert.deepEqual(shown, await call(`${shop.url}/mcp`, "browse_catalog", query));
  });

  await step("both official clients find a product from the shop's address", async () => {
    for (const [name, open] of Object.entries(officialClients)) {
      await using client = await open(await endpointOf(shop));
      const found = await client.callTool({ name: "browse_catalog", arguments: { query: "lamp" } });
      assert.deepEqual(skusOf(found.structuredContent), ["LAMP"], name);
    }
  });

  await step("agents' calls are in Activity, to filter, open and export", async () => {
    await call(`${shop.url}/mcp`, "browse_catalog", { query: SEARCH }, { "user-agent": AGENT });
    await openTab("Activity");
    const rows = screen.locator("tbody tr");
    await shows("“lamp”, 1 result", rows.filter({ hasText: "test-agent" }));
    await shows("Intact");
    await inspect(page);

    await button("Agent").click();
    await page.getByRole("option", { name: AGENT }).click();
    await page.keyboard.press("Escape");
    await eventually(async () => assert.equal(await rows.count(), 1));
    await rows.getByText("Search the catalog").click();
    await shows(SEARCH, dialog);
    await shows(AGENT, dialog);
    await inspect(page);
    await answer("Close");

    const download = page.waitForEvent("download");
    await button("Export CSV").click();
    assert.match(await Deno.readTextFile(await (await download).path()), /test-agent/);
  });

  const agent = await buyer(`${shop.url}/mcp`);
  let placed;

  await step("an order waits for the owner, who approves one and declines another", async () => {
    await openTab("Orders");
    await button("Add an agent").click();
    await dialog.getByLabel("Public key").fill(agent.line);
    await inspect(page);
    await answer("Trust this agent");
    await shows(AGENT, card("Trusted agents"));
    await screen.getByLabel("Place an order").check();
    await eventually(async () => assert((await tools()).includes("place_order")));
    const order = () => agent.sign("place_order", { items: TEAPOT, billing_address: SHOPPER });
    const [first, second] = [await order(), await order()];
    await first();
    await second();

    await page.reload();
    const count = page.locator("#toplevel_page_lintel .awaiting-mod").first();
    assert.equal(await count.innerText(), "2");
    await shows("1 × Teapot", card("Waiting for you"));
    await inspect(page);
    await button("Approve").first().click();
    await shows(/See order #\d+/);
    assert.equal(await count.innerText(), "1");
    await button("Decline").click();
    await answer("Decline");
    await shows("Nothing is waiting");
    await count.waitFor({ state: "hidden" });
    placed = await first();
  });

  await step("a refund waits too, and the owner is told to pay it back", async () => {
    const { order, order_token } = placed;
    await shop.admin("POST", `/wc/v3/orders/${order.id}`, { set_paid: true });
    await screen.getByLabel("Ask for a refund").check();
    await eventually(async () => assert((await tools()).includes("request_refund")));
    const request = { order: order.number, order_token, amount: 250, reason: "Chipped" };
    await (await agent.sign("request_refund", request))();
    await openTab("Settings");
    await openTab("Orders");
    await shows("Chipped");
    await button("Approve refund").click();
    await shows("Pay it back yourself");
  });

  await step("a guardrail can be tried before it is saved", async () => {
    const rule = screen.getByRole("group", { name: "Amount per order" });
    await rule.getByRole("spinbutton").fill("49.50");
    await rule.getByLabel("Otherwise").selectOption("reject");
    await button("Try an order").click();
    await pick("Product", "lamp", "Brass lamp");
    for (const [total, verdict] of [["49.50", "placed at once"], ["49.51", "be rejected"]]) {
      await dialog.getByLabel("Order total").fill(total);
      await answer("Try it");
      await shows(verdict, dialog);
    }
    await inspect(page);
    await answer("Close");
    await button("Save guardrails").click();
    await screen.getByText("unsaved changes").waitFor({ state: "hidden" });
    const { settings } = await shop.admin("GET", "/lintel/v1/admin/state");
    assert.deepEqual(settings.guardrails.order_amount, { max: "49.50", otherwise: "reject" });
  });

  await step("Overview has the order, the agent and the search that found nothing", async () => {
    await openTab("Overview");
    await shows("0 by checkout link, 1 direct");
    await shows("$10.00");
    await shows(AGENT, card("Busiest agents"));
    await shows(SEARCH, card("Searches that found nothing"));
    await inspect(page);
  });

  await step("Health tests the shop from outside", async () => {
    await openTab("Health");
    await shows("Published", card("How agents find you"));
    await button("Test again").click();
    await shows("Last tested");
    await inspect(page);
  });

  await step("a skill that asks the shop can be tried with one PHP worker", async () => {
    await openTab("Skills");
    await button("Try it: Quote a basket").click();
    await pick("Product", "teapot", MARKUP);
    await answer("Ask your shop");
    await shows("12.50", dialog.getByRole("tabpanel"));
    await inspect(page);
    await answer("Close");
  });

  await step("a webhook is added, tested, renamed with its switch, and deleted", async () => {
    await Deno.writeTextFile(`${shop.root}/hook.php`, WEBHOOK);
    const choose = async (name) => {
      await screen.getByRole("button", { name: "Actions for" }).click();
      await page.getByRole("menuitem", { name, exact: true }).click();
    };
    await button("Add a skill").click();
    await dialog.getByLabel("Name").fill("Gift wrap");
    await dialog.getByLabel("Description").fill(MARKUP);
    await dialog.getByLabel("Endpoint", { exact: true }).fill(`${shop.url}/hook.php`);
    await eventually(async () =>
      assert.equal(await dialog.getByLabel("Skill ID").inputValue(), "gift_wrap")
    );
    await inspect(page);
    await answer("Save");
    assert.match(await page.getByLabel("Signing secret").inputValue(), /^whsec_/);
    await answer("I have saved it");
    await shows(/^Live$/, card("Custom skills"));
    await inspect(page);

    await choose("Test");
    await dialog.getByLabel("Arguments").fill(`{"paper": "red"}`);
    await answer("Send a test call");
    await shows("red", dialog.getByRole("region", { name: "Reply" }));
    await answer("Close");

    await screen.getByRole("checkbox", { name: "Gift wrap" }).uncheck();
    await shows(/^Off$/, card("Custom skills"));
    await choose("Edit");
    await dialog.getByLabel("Skill ID").fill("wrap_it");
    await answer("Save");
    await shows(/^Off$/, screen.getByRole("listitem").filter({ hasText: "wrap_it" }));
    await choose("Delete");
    await answer("Delete");
    await shows("None yet");
  });

  await step("an excluded product is hidden, and its name stays text", async () => {
    await pick("Find a product to exclude", "teapot", MARKUP);
    await catalogBecomes(["LAMP", "MUG"]);
    await page.reload();
    await shows(`${MARKUP} (POT)`);
  });

  await step("an excluded category hides its children, until it is let back", async () => {
    await pick("Find a category to exclude", "kitchen", "Kitchen & dining");
    await catalogBecomes(["LAMP"]);
    await screen.getByRole("button", { name: "Remove Kitchen & dining" }).click();
    await catalogBecomes(["LAMP", "MUG"]);
  });

  await step("a switch withdraws one skill, and pausing withdraws them all", async () => {
    const search = screen.getByRole("listitem").filter({ hasText: "Search the catalog" });
    await search.getByRole("checkbox").uncheck();
    await shows(/^Off$/, search);
    const left = await tools();
    assert(left.length > 0 && !left.includes("browse_catalog"));
    await search.getByRole("checkbox").check();

    await screen.getByLabel("Pause Lintel").check();
    await shows("Closed to agents while Lintel is paused.");
    await assert.rejects(browse);
    await screen.getByLabel("Pause Lintel").uncheck();
    await catalogBecomes(["LAMP", "MUG"]);
  });

  await step("the edge's address can be given out instead", async () => {
    await openTab("Settings");
    await screen.getByRole("radio", { name: "The edge’s address" }).check();
    await shows(`${edge.url}/v1/mcp/`);
    assert((await endpointOf(shop)).startsWith(`${edge.url}/v1/mcp/`));
  });

  await step("Sync again finds what no hook reported", async () => {
    await shop.sql("UPDATE wp_posts SET post_status = 'draft' WHERE post_title = 'Enamel mug'");
    await button("Sync again").click();
    await shows("1 product is synced");
    await inspect(page);
  });

  await step("no tab is wider than a phone", async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    const loading = screen.locator(".components-spinner").first();
    const tabs = await screen.getByRole("navigation").getByRole("link").all();
    assert.equal(tabs.length, 7);
    for (const tab of tabs) {
      await tab.click();
      await tab.and(page.locator("[aria-current]")).waitFor();
      await loading.waitFor({ state: "detached" });
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    }
  });

  await step("a search can be tried at the edge's address too", async () => {
    await button("Search").click();
    await shows("Brass lamp");
  });

  await step("at another address the plugin stands down, until it is moved there", async () => {
    await shop.php(CONNECTED_ELSEWHERE, `${shop.url}/old`);
    await page.reload();
    await shows(`${shop.url}/old`);
    await button("Move the connection here").click();
    await answer("Move the connection here");
    await shows("1 product is synced");
  });

  await step("an edge that is down is reported, and the screen recovers by itself", async () => {
    await edge.stop();
    await page.reload();
    await shows("Your site cannot reach its edge");
    await shows("Pause Lintel");
    await edge.restart();
    await screen.getByRole("navigation").waitFor({ timeout: 60_000 });
  });

  await step("disconnecting asks first, then closes the shop to agents", async () => {
    await openTab("Settings");
    await button("Disconnect").click();
    await answer("Cancel");
    assert.equal((await cardOf(shop)).status, 200);
    await button("Disconnect").click();
    await answer("Disconnect");
    await shows("Connect your shop");
    assert.equal((await cardOf(shop)).status, 404);
  });

  await page.close();
  const bodies = await Promise.all(seen.bodies);
  await step("the browser never saw the secret, and the screen raised no error", () => {
    assert.match(secret, /^\S{32,}$/);
    assert(bodies.some((body) => body.includes(`"connection":"connected"`)));
    const asJson = secret.replaceAll("/", "\\/");
    assert(!bodies.some((body) => body.includes(secret) || body.includes(asJson)));
    assert.deepEqual(seen.errors, []);
  });
});
