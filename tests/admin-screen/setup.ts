import assert from "node:assert/strict";
import { packagePlugin } from "../../.ci/plugin.ts";
import { call, officialClients } from "../support/agents.ts";
import { endpointOf, skusOf } from "./shop.ts";

const FIREWALL = `
  if ( 0 === strpos( $_SERVER['HTTP_USER_AGENT'] ?? '', 'Lintel' ) ) {
    http_response_code( 403 );
    exit( 'Forbidden' );
  }`;

/** Installing, connecting, and the Set-up tab. */
export async function setUp({ shop, edge, step, ui }) {
  const { page, screen, button, card, shows, inspect } = ui;

  await step("the zip uploads and activates", async () => {
    await page.request.post(`${shop.url}/wp-login.php`, {
      form: { log: shop.login.user, pwd: shop.login.password },
      maxRedirects: 0,
    });
    await page.goto(`${shop.url}/wp-admin/plugin-install.php?tab=upload`);
    await page.locator("#pluginzip").setInputFiles(await packagePlugin());
    await page.getByRole("button", { name: "Install Now" }).click();
    await page.getByRole("link", { name: "Activate Plugin" }).click();
    await page.locator("#adminmenu").getByRole("link", { name: "Lintel" }).click();
    await screen.getByText("No invite link?").click();
    await inspect();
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

  await step("the owner's first search is answered as an agent's is", async () => {
    await screen.getByLabel("What is the shopper looking for?").fill("teapot");
    await button("Search").click();
    await shows("1 product found");
    await inspect();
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
}
