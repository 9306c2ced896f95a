import { AGENT, SEARCH } from "./shop.ts";

/** The Overview and Health tabs. */
export async function readReports({ step, ui }) {
  const { button, card, openTab, shows, inspect } = ui;

  await step("Overview has the order, the agent and the search that found nothing", async () => {
    await openTab("Overview");
    await shows("0 by checkout link, 1 direct");
    await shows("$9.00");
    await shows(AGENT, card("Busiest agents"));
    await shows(SEARCH, card("Searches that found nothing"));
    await inspect();
  });

  await step("Health tests the shop from outside", async () => {
    await openTab("Health");
    await shows("Published", card("How agents find you"));
    await button("Test again").click();
    await shows("Last tested");
    await inspect();
  });
}
