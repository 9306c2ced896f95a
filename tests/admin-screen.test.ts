import assert from "node:assert/strict";
import { readActivity } from "./admin-screen/activity.ts";
import { takeOrders } from "./admin-screen/orders.ts";
import { readReports } from "./admin-screen/reports.ts";
import { changeSettings } from "./admin-screen/settings.ts";
import { setUp } from "./admin-screen/setup.ts";
import { MARKUP, skusOf, STOCK_THE_SHOP } from "./admin-screen/shop.ts";
import { chooseSkills } from "./admin-screen/skills.ts";
import { uiOf, watch } from "./admin-screen/ui.ts";
import { browserTest, launchBrowser, startShop } from "./shop/native.ts";
import { call, rpc } from "./support/agents.ts";
import { startEdge } from "./support/edge.ts";
import { eventually } from "./support/eventually.ts";

browserTest("an owner installs Lintel, connects it and runs it from wp-admin", async (t) => {
  await using shop = await startShop({ plugin: "none", workers: 1 });
  await using edge = await startEdge();
  await shop.php(STOCK_THE_SHOP, MARKUP);
  await using browser = await launchBrowser();
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ permissions, reducedMotion: "reduce" });
  const seen = watch(page);

  // Each step builds on the last, so the first failure ends the test.
  const step = async (name, run) => assert(await t.step(name, run), `Stopped at: ${name}`);
  const tools = async () =>
    (await rpc(`${shop.url}/mcp`, "tools/list")).result.tools.map(({ name }) => name);
  const browse = async () => skusOf(await call(`${shop.url}/mcp`, "browse_catalog"));
  const catalogBecomes = (skus) => eventually(async () => assert.deepEqual(await browse(), skus));
  const visit = { shop, edge, step, tools, browse, catalogBecomes, ui: uiOf(page) };

  await setUp(visit);
  const secret = await shop.php("return get_option( 'lintel_connection' )['secret'];");
  await readActivity(visit);
  await takeOrders(visit);
  await readReports(visit);
  await chooseSkills(visit);
  await changeSettings(visit);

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
