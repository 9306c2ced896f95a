import assert from "node:assert/strict";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ledgerOf } from "../../edge/orders/ledger.ts";
import { RETRY_WINDOW, tendOrders } from "../../edge/orders/upkeep.ts";
import { shopTest } from "../shop/native.ts";
import { call, rpc } from "../support/agents.ts";
import { assertNoShopperAt, failure, onInstance, openShopForOrders } from "../support/buying.ts";
import { eventually } from "../support/eventually.ts";

/** Where a request can be stopped: just before the first query or action that matches. */
const STEPS = {
  "looking the mandate up": "^SELECT id, reference",
  "pricing": "^woocommerce_after_calculate_totals$",
  "after the intent": "GET_LOCK",
  "after writing the mandate down": "^woocommerce_before_order_object_save$",
  "between creating the order and recording it": "^UPDATE .*lintel_mandates.*'placing'",
  "with stock held": "^woocommerce_order_note_added$",
  "once the order is pending": "^woocommerce_order_status_pending$",
  "with stock reduced": "^woocommerce_reduce_order_stock$",
  "once the order is confirmed": "^UPDATE .*lintel_mandates.*'ordered'",
  "before replying": "RELEASE_LOCK",
};
const EDGE_STEPS = ["looking the mandate up", "pricing", "after the intent", "before replying"];

/** At the step that the file `trap` names, once: the worker kills itself, or waits to be let go. */
const TRAP = `
$trap = ABSPATH . 'trap';
if ( file_exists( $trap ) ) {
  list( $step, $victim ) = json_decode( file_get_contents( $trap ) );
  add_action( 'all', function ( $hook, $value = null ) use ( $trap, $step, $victim ) {
    if ( preg_match( "~$step~", 'query' === $hook ? $value : $hook ) && @rename( $trap, "$trap.sprung" ) ) {
      if ( 'PHP' === $victim ) {
        posix_kill( getmypid(), 9 );
      }
      for ( $n = 0; $n < 500 && file_exists( "$trap.sprung" ); $n++ ) {
        usleep( 20000 );
        clearstatcache();
      }
    }
  } );
}`;

shopTest("an order survives a kill at each step", async (t) => {
  await using setup = await openShopForOrders();
  const { shop, edge, paths, siteKey, sign, stock, ordersOf, stockOf, story } = setup;
  await setup.turnOn();
  shop.muPlugin("trap", TRAP);
  const trap = join(shop.root, "trap");
  const holdOf = ({ mandate }) =>
    onInstance(edge.data, async (instance) =>
      (await ledgerOf(instance, siteKey).holds())
        .find(({ reference }) => reference.endsWith(mandate.signed.mandate_id)));

  async function interrupt(victim, step, work): Promise<void> {
    writeFileSync(trap, JSON.stringify([STEPS[step], victim]));
    const attempt = work().catch(() => {});
    await eventually(() => assert(existsSync(`${trap}.sprung`), `Never reached: ${step}`));
    if (victim === "edge") await edge.stop("SIGKILL");
    rmSync(`${trap}.sprung`);
    await attempt;
    if (victim === "PHP") return;
    await edge.restart();
    // The proxy rests for a while after the edge has failed it.
    await eventually(async () => assert((await rpc(paths.proxied, "ping")).result), {
      timeout: 45_000,
    });
  }
  const send = (endpoint, args) => () =>
    rpc(endpoint, "tools/call", { name: "place_order", arguments: args });

  const kills = [["PHP", Object.keys(STEPS)], ["edge", EDGE_STEPS]];
  for (
    const [path, endpoint, hpos, victims] of [
      ["direct", paths.direct, "yes", kills],
      ["proxied", paths.proxied, "yes", kills],
      ["legacy storage", paths.direct, "no", kills.slice(0, 1)],
    ]
  ) {
    await shop.sql(
      `UPDATE wp_options SET option_value = '${hpos}' WHERE option_name = 'woocommerce_custom_orders_table_enabled'`,
    );
    for (const [victim, steps] of victims) {
      for (const step of steps) {
        await t.step(`${path}: ${victim} killed ${step}`, async () => {
          const items = await stock(1);
          const args = await sign({ items, payment_method: "bacs" });
          await interrupt(victim, step, send(endpoint, args));
          const { order } = await eventually(() => call(endpoint, "place_order", args));
          assert.deepEqual(
            [order.status, await ordersOf(items), await stockOf(items)],
            ["on-hold", [order.id], 0],
          );
          const told = await story(args);
          assert.match(told.join(), /intent.*ok order_placed/);
          assert.equal(told.filter((event) => event === "ok order_placed").length, 1);
          const named = (await setup.records()).map(({ reference }) => reference)
            .filter((reference) => reference?.includes(`${args.mandate.signed.mandate_id} #`));
          assert.deepEqual([...new Set(named.map((name) => name.split("#")[1]))], [order.id]);
          assert.equal((await holdOf(args)).state, "unpaid");
        });
      }
    }
  }

  /** A round, when the holds are past the time for a retry. The clock that signs stays true. */
  const lateRound = () =>
    onInstance(edge.data, async (instance) => {
      const later = { ...instance, clock: () => Date.now() + RETRY_WINDOW };
      await tendOrders(later, await instance.sites.read(siteKey));
    });

  await t.step("with no retry, a round records the order that was made", async () => {
    const args = await sign({ items: await stock(1), payment_method: "bacs" });
    await interrupt("PHP", "once the order is pending", send(paths.proxied, args));
    await lateRound();
    assert.deepEqual((await story(args)).slice(0, 2), ["intent", "ok order_placed"]);
  });

  await t.step("with no retry, a round frees and bars the order that was not", async () => {
    const items = await stock(1);
    const args = await sign({ items });
    await interrupt("PHP", "with stock held", send(paths.proxied, args));
    await lateRound();
    assert.deepEqual([await story(args), await holdOf(args)], [
      ["intent", "refused not_ordered"],
      undefined,
    ]);
    assert.match(await failure(paths.direct, "place_order", args), /^not_ordered/);
    await call(paths.direct, "place_order", await sign({ items }));
  });

  await setup.limit({ order_amount: { max: "0", otherwise: "ask" } });
  for (const step of ["with stock held", "once the order is pending"]) {
    await t.step(`an approval killed ${step} orders once`, async () => {
      const items = await stock(1);
      const args = await sign({ items });
      await call(paths.direct, "place_order", args);
      const { approvals } = await shop.admin("GET", "/lintel/v1/admin/approvals");
      const approve = () =>
        shop.admin("POST", `/lintel/v1/admin/approvals/${approvals.at(-1).id}/approve`);
      await interrupt("PHP", step, approve);
      await approve().catch((error) => assert.equal(error.code, "not_waiting"));
      const { order } = await eventually(() => call(paths.direct, "place_order", args));
      assert.deepEqual(await ordersOf(items), [order.id]);
    });
  }

  assertNoShopperAt(edge);
});
