import assert from "node:assert/strict";
import { call } from "../support/agents.ts";
import { eventually } from "../support/eventually.ts";
import { AGENT, SEARCH } from "./shop.ts";

/** The Activity tab. */
export async function readActivity({ shop, step, ui }) {
  const { page, screen, dialog, button, answer, openTab, shows, inspect } = ui;

  await step("agents' calls are in Activity, to filter, open and export", async () => {
    await call(`${shop.url}/mcp`, "browse_catalog", { query: SEARCH }, { "user-agent": AGENT });
    await openTab("Activity");
    const rows = screen.locator("tbody tr");
    await shows("“lamp”, 1 result", rows.filter({ hasText: "test-agent" }));
    await shows("Intact");
    await inspect();

    await button("Agent").click();
    await page.getByRole("option", { name: AGENT }).click();
    await page.keyboard.press("Escape");
    await eventually(async () => assert.equal(await rows.count(), 1));
    await rows.getByText("Search the catalog").click();
    await shows(SEARCH, dialog);
    await shows(AGENT, dialog);
    await inspect();
    await answer("Close");

    const download = page.waitForEvent("download");
    await button("Export CSV").click();
    assert.match(await Deno.readTextFile(await (await download).path()), /test-agent/);
  });
}
