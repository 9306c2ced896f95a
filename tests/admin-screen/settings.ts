import assert from "node:assert/strict";
import { cardOf, endpointOf } from "./shop.ts";

const CONNECTED_ELSEWHERE = `
  $connection = [ 'home' => bin2hex( $input ) ] + get_option( 'lintel_connection' );
  update_option( 'lintel_connection', $connection );`;

/** The Settings tab, a phone, and the ways in which a connection changes. */
export async function changeSettings({ shop, edge, step, ui }) {
  const { page, screen, button, answer, openTab, shows, inspect } = ui;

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
    await inspect();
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
}
