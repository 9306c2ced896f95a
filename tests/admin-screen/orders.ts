import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { getPublicKeyAsync } from "@noble/ed25519";
import { HOUR } from "../../shared/clock.ts";
import { digestOf, signMandate } from "../../shared/mandate.ts";
import { call } from "../support/agents.ts";
import { SHOPPER } from "../support/buying.ts";
import { eventually } from "../support/eventually.ts";
import { AGENT } from "./shop.ts";

const TEAPOT = [{ sku: "POT" }];

/** It fails the first time that it is asked. */
const GATEWAY = `
  add_filter( 'woocommerce_payment_gateways', fn( $all ) => [ ...$all, new class() extends WC_Payment_Gateway {
    public $id = 'card';
    public $supports = [ 'refunds' ];
    public function process_refund( $order_id, $amount = null, $reason = '' ) {
      $asked = (int) get_option( 'gateway_asked' );
      update_option( 'gateway_asked', $asked + 1 );
      return $asked ? true : new WP_Error( 'timeout', 'Timed out' );
    }
  } ] );`;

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

/** The Orders tab. */
export async function takeOrders({ shop, step, tools, ui }) {
  const { page, screen, dialog, button, answer, card, openTab, shows, pick, inspect } = ui;

  const agent = await buyer(`${shop.url}/mcp`);
  let placed;

  await step("an order waits for the owner, who approves one and declines another", async () => {
    await openTab("Orders");
    await button("Add an agent").click();
    await dialog.getByLabel("Public key").fill(agent.line);
    await inspect();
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
    await inspect();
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

  await step(
    "a refund that fails at the gateway is sent again only once it is checked",
    async () => {
      shop.muPlugin("gateway", GATEWAY);
      const { order, order_token } = placed;
      await shop.admin("POST", `/wc/v3/orders/${order.id}`, { payment_method: "card" });
      const request = { order: order.number, order_token, amount: 100, reason: "Late" };
      await (await agent.sign("request_refund", request))();
      const size = page.viewportSize();
      await page.setViewportSize({ width: 360, height: 400 });
      await page.reload();
      const outcome = screen.locator(".lintel-outcome:focus");
      const timesAsked = () => shop.php("return (int) get_option( 'gateway_asked' );");

      await button("Approve refund").click();
      await shows("may have been sent", outcome);
      assert((await outcome.boundingBox()).y >= 0, "The failure must be scrolled into view");
      await button("Send the refund").click();
      await shows("$1.00: Timed out", dialog);
      await inspect();
      await answer("Cancel");
      assert.equal(await timesAsked(), 1);

      await button("Send the refund").click();
      await answer("Send the refund");
      await shows("Refunded.", outcome);
      assert.equal(await timesAsked(), 2);
      await page.setViewportSize(size);
    },
  );

  await step(
    "a guardrail can be tried before it is saved, and survives a change of tab",
    async () => {
      const rule = screen.getByRole("group", { name: "Amount per order" });
      await rule.getByRole("spinbutton").fill("49.50");
      await rule.getByLabel("Otherwise").selectOption("reject");
      await openTab("Settings");
      await openTab("Orders");
      await button("Try an order").click();
      await pick("Product", "lamp", "Brass lamp");
      for (const [total, verdict] of [["49.50", "placed at once"], ["49.51", "be rejected"]]) {
        await dialog.getByLabel("Order total").fill(total);
        await answer("Try it");
        await shows(verdict, dialog);
      }
      await inspect();
      await answer("Close");
      await button("Save guardrails").click();
      await screen.getByText("unsaved changes").waitFor({ state: "hidden" });
      const { settings } = await shop.admin("GET", "/lintel/v1/admin/state");
      assert.deepEqual(settings.guardrails.order_amount, { max: "49.50", otherwise: "reject" });
    },
  );
}
