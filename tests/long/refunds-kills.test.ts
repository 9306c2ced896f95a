import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tendOrders } from "../../edge/orders/upkeep.ts";
import { openShopForRefunds } from "../support/refunds.ts";
import { shopTest } from "../shop/native.ts";
import { onInstance } from "../support/buying.ts";

/** The worker kills itself, once, at the first query or action that matches the file `trap`. */
const TRAP = `
if ( file_exists( ABSPATH . 'trap' ) ) {
  $step = file_get_contents( ABSPATH . 'trap' );
  add_action( 'all', function ( $hook, $value = null ) use ( $step ) {
    if ( preg_match( "~$step~", 'query' === $hook ? $value : $hook ) && @unlink( ABSPATH . 'trap' ) ) {
      posix_kill( getmypid(), 9 );
    }
  } );
}`;

/** Where it is killed, the payment method, the ending, and how often the gateway has then paid. */
const KILLS = [
  ["^woocommerce_create_refund$", "card", "refund_made", 1],
  ["^gateway_sending$", "card", "refund_unconfirmed", 0],
  ["^gateway_sent$", "card", "refund_unconfirmed", 1],
  ["^woocommerce_order_fully_refunded$", "card", "refund_made", 1],
  ["^UPDATE .*lintel_mandates.*'refunded'", "card", "refund_made", 1],
  ["^woocommerce_order_fully_refunded$", "bacs", "refund_to_pay_by_hand", 0],
];

shopTest("a refund that is cut off happens once", async (t) => {
  await using setup = await openShopForRefunds();
  const { shop, edge, siteKey, orders, signRefund, send, decide, sent, recorded } = setup;
  await setup.settings({ skills: { request_refund: true } });
  shop.muPlugin("trap", TRAP);
  const trap = join(shop.root, "trap");

  for (
    const [path, limit, hpos] of [
      ["direct", "0", "yes"],
      ["proxied", "20", "yes"],
      ["direct", "20", "no"],
      ["proxied", "0", "no"],
    ]
  ) {
    await setup.settings({ refunds_without_approval: limit });
    await shop.sql(
      `UPDATE wp_options SET option_value = '${hpos}'
      WHERE option_name = 'woocommerce_custom_orders_table_enabled'`,
    );
    for (const [step, method, ending, payments] of KILLS) {
      await t.step(`${path}, limit ${limit}, HPOS ${hpos}, ${method}: ${step}`, async () => {
        const [order] = await orders({ method });
        const args = await signRefund({ order, amount: 1190 });
        const queued = limit === "0" && await send(path, args);
        writeFileSync(trap, step);
        await (queued ? decide(queued.id) : send(path, args)).catch(() => {});
        assert(!existsSync(trap), "The step was never reached");

        await onInstance(
          edge.data,
          async (other) => tendOrders(other, await other.sites.read(siteKey)),
        );
        const { id, status } = await send(path, args);
        if (status === "awaiting_approval") await decide(id);
        await assert.rejects(decide(id), { code: "not_waiting" });

        const told = ending === "refund_made" ? "refunded" : "approved";
        assert.equal((await send(path, args)).status, told);
        assert.deepEqual([sent(order).length, await recorded(order)], [payments, [11.9]]);
        await setup.assertEnding(args, ending);
        if (ending === "refund_unconfirmed") {
          assert.match(shop.mail().at(-1).message, /cut off/);
        } else {
          const expected = method === "bacs" ? "refund_approved" : "refunded";
          assert.equal((await setup.view(path, order)).status, expected);
        }
      });
    }
  }

  await t.step("an extension that fails after the gateway has paid frees nothing", async () => {
    shop.muPlugin(
      "failing",
      "add_action( 'woocommerce_order_fully_refunded', function () { throw new Exception(); } );",
    );
    const [order] = await orders({});
    const ask = async () => await send("direct", await signRefund({ order, amount: 1190 }));
    assert.equal((await decide((await ask()).id)).repayment, "gateway");
    assert.match(shop.mail().at(-1).message, /no record of it/);
    assert.equal((await ask()).status, "more_than_paid");
    assert.deepEqual(sent(order), [11.9]);
  });
});
