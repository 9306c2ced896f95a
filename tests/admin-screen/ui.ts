import assert from "node:assert/strict";
import axe from "axe-core";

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
export function watch(page) {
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

/** What an owner does on the Lintel screen. */
export function uiOf(page) {
  const screen = page.locator("#lintel-admin");
  const button = (name) => screen.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const answer = (name) => dialog.getByRole("button", { name, exact: true }).click();
  const card = (name) => screen.getByRole("region", { name, exact: true });
  const openTab = (name) => screen.getByRole("navigation").getByRole("link", { name }).click();
  const shows = (text, within = screen) => within.getByText(text).first().waitFor();
  const pick = async (field, words, name) => {
    await page.getByRole("combobox", { name: field, exact: true }).fill(words);
    await page.getByRole("option", { name }).click();
  };
  return {
    page,
    screen,
    dialog,
    button,
    answer,
    card,
    openTab,
    shows,
    pick,
    inspect: () => inspect(page),
  };
}
