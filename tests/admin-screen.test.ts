import assert from "node:assert/strict";
import { packagePlugin } from "../.ci/plugin.ts";
import { browserTest, launchBrowser, startShop } from "./shop/native.ts";
import { call, officialClients, rpc } from "./support/agents.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";

const MARKUP = `Teapot <img src=x onerror="console.error('lintel ran markup')">`;

const STOCK_THE_SHOP = `
  $kitchen = wp_insert_term( 'Kitchen & dining', 'product_cat' )['term_id'];
  $mugs = wp_insert_term( 'Mugs', 'product_cat', [ 'parent' => $kitchen ] )['term_id'];
  foreach ( [ 'LAMP' => 'Brass lamp', 'MUG' => 'Enamel mug', 'POT' => $input ] as $sku => $name ) {
    $product = new WC_Product_Simple();
    $product->set_props( [ 'name' => $name, 'sku' => $sku, 'regular_price' => '12.50' ] );
    $product->set_category_ids( 'MUG' === $sku ? [ $mugs ] : [] );
    $product->save();
  }`;

const FIREWALL = `
  if ( 0 === strpos( $_SERVER['HTTP_USER_AGENT'] ?? '', 'Lintel' ) ) {
    http_response_code( 403 );
    exit( 'Forbidden' );
  }`;

const cardOf = (shop) => fetch(`${shop.url}/.well-known/mcp/server-card.json`);
const endpointOf = async (shop) => (await (await cardOf(shop)).json()).remotes[0].url;
const skusOf = ({ products }) => products.map(({ sku }) => sku).sort();

/** Keeps every text that the browser receives, and every error raised on Lintel's page. */
async function watch(page) {
  const seen = { bodies: [], errors: [] };
  await page.route(/\.php|\/wp-json\//, async (route) => {
    if (route.request().url().includes("upload-plugin")) return route.continue();
    const response = await route.fetch({ maxRedirects: 0 });
    seen.bodies.push(JSON.stringify(response.headers()) + await response.text());
    await route.fulfill({ response });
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
  await using shop = await startShop({ plugin: "none" });
  await using edge = await startEdge();
  await shop.php(STOCK_THE_SHOP, MARKUP);
  await using browser = await launchBrowser();
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  const seen = await watch(page);

  // Each step builds on the last, so the first failure ends the test.
  const step = async (name, run) => assert(await t.step(name, run), `Stopped at: ${name}`);
  const screen = page.locator("#lintel-admin");
  const button = (name) => screen.getByRole("button", { name, exact: true });
  const openTab = (name) => screen.getByRole("tab", { name }).click();
  const shows = (text) => screen.getByText(text).first().waitFor();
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
    await shows("Connect your shop");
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
    assert.match(await screen.locator(".is-error").innerText(), /firewall/);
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

  await step("both official clients find a product from the shop's address", async () => {
    for (const [name, open] of Object.entries(officialClients)) {
      await using client = await open(await endpointOf(shop));
      const found = await client.callTool({ name: "browse_catalog", arguments: { query: "lamp" } });
      assert.deepEqual(skusOf(found.structuredContent), ["LAMP"], name);
    }
  });

  await step("an excluded product is hidden, and its name stays text", async () => {
    await openTab("Exclusions");
    await screen.getByLabel("Find a product to exclude").fill("teapot");
    await screen.getByRole("option", { name: MARKUP }).click();
    await catalogBecomes(["LAMP", "MUG"]);
    await page.reload();
    await shows(`${MARKUP} (POT)`);
  });

  await step("an excluded category hides its children, until it is let back", async () => {
    await screen.getByLabel("Find a category to exclude").fill("kitchen");
    await screen.getByRole("option", { name: "Kitchen & dining" }).click();
    await catalogBecomes(["LAMP"]);
    await screen.getByRole("button", { name: "Stop excluding Kitchen & dining" }).click();
    await catalogBecomes(["LAMP", "MUG"]);
  });

  await step("a switch withdraws one skill, and pausing withdraws them all", async () => {
    await openTab("Skills");
    await screen.getByRole("listitem").first().getByRole("checkbox").uncheck();
    await shows(/^Off$/);
    const { tools } = (await rpc(`${shop.url}/mcp`, "tools/list")).result;
    assert(tools.length > 0 && tools.every(({ name }) => name !== "browse_catalog"));
    await screen.getByRole("listitem").first().getByRole("checkbox").check();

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
    await openTab("Overview");
    await button("Sync again").click();
    await shows("1 product is synced");
  });

  await step("no tab is wider than a phone", async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    for (const tab of await screen.getByRole("tab").all()) {
      await tab.click();
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    }
  });

  await step("an edge that is down is reported, and the screen recovers by itself", async () => {
    await edge.stop();
    await page.reload();
    await shows("Your site cannot reach its edge");
    await edge.restart();
    await screen.getByRole("tab", { name: "Settings" }).waitFor({ timeout: 60_000 });
  });

  await step("disconnecting asks first, then closes the shop to agents", async () => {
    await openTab("Settings");
    await button("Disconnect").click();
    await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
    assert.equal((await cardOf(shop)).status, 200);
    await button("Disconnect").click();
    await page.getByRole("dialog").getByRole("button", { name: "Disconnect" }).click();
    await shows("Connect your shop");
    assert.equal((await cardOf(shop)).status, 404);
  });

  await page.unrouteAll({ behavior: "wait" });
  await step("the browser never saw the secret, and the screen raised no error", () => {
    assert.match(secret, /^\S{32,}$/);
    assert(seen.bodies.some((body) => body.includes(`"connection":"connected"`)));
    const asJson = secret.replaceAll("/", "\\/");
    assert(!seen.bodies.some((body) => body.includes(secret) || body.includes(asJson)));
    assert.deepEqual(seen.errors, []);
  });
});
