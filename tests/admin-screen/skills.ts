import assert from "node:assert/strict";
import { eventually } from "../support/eventually.ts";
import { MARKUP } from "./shop.ts";

const WEBHOOK = `<?php
  header( 'Content-Type: application/json' );
  echo json_encode( [ 'got' => json_decode( file_get_contents( 'php://input' ) )->arguments ?? 0 ] );`;

/** The Skills tab. */
export async function chooseSkills({ shop, step, tools, browse, catalogBecomes, ui }) {
  const { page, screen, dialog, button, answer, card, openTab, shows, pick, inspect } = ui;

  await step("a skill that asks the shop can be tried with one PHP worker", async () => {
    await openTab("Skills");
    await button("Try it: Quote a basket").click();
    await pick("Product", "teapot", MARKUP);
    await answer("Ask your shop");
    await shows("12.50", dialog.getByRole("tabpanel"));
    await inspect();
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
    await inspect();
    await answer("Save");
    assert.match(await page.getByLabel("Signing secret").inputValue(), /^whsec_/);
    await answer("I have saved it");
    await shows(/^Live$/, card("Custom skills"));
    await inspect();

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
}
