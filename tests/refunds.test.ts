import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ledgerOf } from "../edge/orders/ledger.ts";
import { openShopForRefunds, REASON } from "./support/refunds.ts";
import { shopTest } from "./shop/native.ts";
import { call, rpc } from "./support/agents.ts";
import { assertNoShopperAt, onInstance, outcome } from "./support/buying.ts";

const several = (make) => Promise.allSettled(Array.from({ length: 4 }, make));

shopTest("refunds", async (t) => {
  await using setup = await openShopForRefunds();
  const { shop, edge, paths, orders, signRefund, send, view, decide, sent, recorded } = setup;
  const tools = async () => (await rpc(paths.direct, "tools/list")).result.tools;
  const ask = async (terms, options?) => await send("direct", await signRefund(terms, options));

  await t.step("it is off by default, and all ten tools fit in 22 KB", async () => {
    assert(!(await tools()).some(({ name }) => name === "request_refund"));
    await setup.settings({ skills: { place_order: true, request_refund: true } });
    assert.deepEqual((await tools()).map(({ name }) => name), [
      ...["browse_catalog", "check_availability", "place_order", "order_status", "track_shipment"],
      ...["request_refund", "recommend", "get_product", "quote_cart", "get_store_info"],
    ]);
    const bytes = new TextEncoder().encode((await rpc(paths.direct, "tools/list")).text).length;
    assert(bytes <= 22_000, `tools/list is ${bytes} bytes`);
  });

  for (const path of Object.keys(paths)) {
    await t.step(`${path}: it needs a mandate, and access to the order`, async () => {
      const [order, others] = await orders({}, { customer: 1 });
      const args = await signRefund({ order, amount: 100 });
      assert.equal((await send(path, args, {})).status, 401);
      assert.equal((await send(path, args, await setup.signIn(path, "orders:read"))).status, 403);
      assert.equal((await send(path, { ...args, amount: 101 })).status, "mandate_wrong_request");
      const foreign = await signRefund({ order: others, amount: 100 });
      assert.equal((await send(path, foreign)).status, "order_not_found");
    });

    await t.step(`${path}: retried, and approved twice at once, it happens once`, async () => {
      const [order] = await orders({});
      const args = await signRefund({ order, amount: 500 });
      await several(() => send(path, args));
      const { id, status } = await send(path, args);
      assert.equal(status, "awaiting_approval");
      const { approvals } = await shop.admin("GET", "/lintel/v1/admin/approvals");
      assert.deepEqual(
        approvals.map(({ kind, total, reason, order }) => [kind, total, reason, order.repayment]),
        [["refund", "5.00", REASON, "gateway"]],
      );
      assert.match(shop.mail().at(-1).subject, /^A refund of .*5.00.* awaits/);
      assert.deepEqual(sent(order), []);

      const decisions = await several(() => decide(id));
      assert.deepEqual(decisions.flatMap(({ value }) => value?.repayment ?? []), ["gateway"]);
      await several(() => send(path, args));
      assert.equal((await send(path, args)).status, "refunded");
      assert.deepEqual([sent(order), await recorded(order)], [[5], [5]]);
      assert.equal((await view(path, order)).refund_requests[0].status, "refunded");
      await setup.assertEnding(args, "refund_made");
      assert((await setup.story(args)).includes("intent approved"));
    });
  }

  await t.step("an order token is access enough, over A2A too", async () => {
    await setup.turnOn();
    const purchase = await setup.sign({ items: await setup.stock(1) });
    const { order: { id: order }, order_token } = await call(paths.direct, "place_order", purchase);
    await shop.admin("PUT", `/wc/v3/orders/${order}`, { set_paid: true });
    const args = await signRefund({ order, order_token, amount: 100 });
    assert.equal((await send("proxied", args, {})).status, "awaiting_approval");

    const a2a = async (args) => {
      const message = { parts: [{ data: { skill: "order_status", arguments: args } }] };
      const endpoint = paths.direct.replace("/mcp/", "/a2a/");
      const { result } = await rpc(endpoint, "SendMessage", { message }, { "a2a-version": "1.0" });
      return result.message.parts[1].data;
    };
    assert.equal((await a2a({ order_token })).orders[0].refund_requests[0].amount.amount, 100);
    assert.equal((await a2a({ order })).error.code, "authorization_required");
  });

  await t.step("lines are priced with their tax, and add up to what was paid", async () => {
    const [order] = await orders({});
    const lines = [{ id: (await view("direct", order)).lines[0].id, quantity: 1 }];
    const tooSmall = await ask({ order, lines }, { intent: { max_amount: 395 } });
    assert.equal(tooSmall.status, "mandate_too_small");
    const requests = [];
    for (let n = 0; n < 3; n++) requests.push(await ask({ order, lines }));
    assert.equal((await ask({ order, lines })).status, "more_than_paid");
    assert.equal((await ask({ order, amount: 1 })).status, "more_than_paid");
    for (const { id } of requests) await decide(id);
    assert.deepEqual(sent(order), [3.96, 3.98, 3.96]);
    assert.equal((await view("direct", order)).status, "refunded");
  });

  await t.step("it is never more than was paid, whatever the owner does meanwhile", async () => {
    const [order, unpaid] = await orders({}, { paid: false });
    assert.equal((await ask({ order: unpaid, amount: 1 })).status, "not_paid");
    assert.equal((await ask({ order, amount: 1191 })).status, "more_than_paid");
    assert.equal((await ask({ order, lines: [{ id: "0", quantity: 1 }] })).status, "unknown_line");
    const expired = {
      issued_at: new Date(Date.now() - 2000).toISOString(),
      expires_at: new Date(Date.now() - 1000).toISOString(),
    };
    assert.equal((await ask({ order, amount: 1 }, { signed: expired })).status, "mandate_expired");

    const args = await signRefund({ order, amount: 1190 });
    const { id } = await send("direct", args);
    await shop.admin("POST", `/wc/v3/orders/${order}/refunds`, { amount: "1", api_refund: false });
    await assert.rejects(decide(id), { code: "more_than_paid" });
    await decide(id, "decline");
    assert.equal((await view("direct", order)).refund_requests.at(-1).status, "declined");
    await setup.assertEnding(args, "approval_declined");
    assert.deepEqual(sent(order), []);
  });

  for (const path of Object.keys(paths)) {
    await t.step(`${path}: the largest values get an answer, the same each time`, async () => {
      const [order] = await orders({});
      const { id } = (await view(path, order)).lines[0];
      const most = Number.MAX_SAFE_INTEGER;
      for (
        const [terms, max_amount, expected] of [
          [{ amount: 100 }, 1e14, "awaiting_approval"],
          [{ lines: [{ id, quantity: 1 }] }, most, "awaiting_approval"],
          [{ amount: 1e14 - 1 }, most, "more_than_paid"],
          [{ amount: 1e14 }, most, "more_than_paid"],
          [{ amount: most }, most, "more_than_paid"],
          [{ amount: most }, 1e14, "mandate_too_small"],
          [{ lines: [{ id, quantity: 1_000_000 }] }, most, "more_than_paid"],
          [{ lines: [{ id: "9".repeat(20), quantity: 1 }] }, most, "unknown_line"],
          [{ lines: [{ id: "", quantity: 1 }] }, most, "unknown_line"],
          [{ order: "9".repeat(64), amount: 1 }, most, "order_not_found"],
          [{ amount: 1, reason: "\0😀\\\n".repeat(100) }, most, "awaiting_approval"],
        ]
      ) {
        const args = await signRefund({ order, ...terms }, { intent: { max_amount } });
        const statuses = [(await send(path, args)).status, (await send(path, args)).status];
        assert.deepEqual(statuses, [expected, expected], JSON.stringify(terms));
      }
      assert.equal((await view(path, order)).refund_requests.length, 7);

      const items = await setup.stock(1);
      const purchase = await setup.sign({ items }, { intent: { max_amount: most } });
      assert.equal(await outcome(paths[path], purchase), "awaiting_payment");
    });
  }

  await t.step("half a character, which PHP cannot decode, does not reach the shop", async () => {
    const [order] = await orders({});
    const args = await signRefund({ order, amount: 1 });
    const { signed, envelope } = args.mandate;
    const signature = `${envelope.signature}\ud83d`;
    for (
      const change of [
        { mandate: { signed, envelope: { ...envelope, signature } } },
        ...["order", "order_token", "reason"].map((name) => ({ [name]: "\ud83d" })),
      ]
    ) {
      const { status } = await send("direct", { ...args, ...change });
      assert.match(String(status), /^Invalid arguments|^mandate_not_trusted$/);
    }
  });

  await t.step("what the shop cannot read is refused, and holds nothing", async () => {
    const items = await setup.stock(2);
    const { order: { id: order }, order_token } = await call(
      paths.direct,
      "place_order",
      await setup.sign({ items }),
    );
    await onInstance(edge.data, async (instance) => {
      const site = await instance.sites.read(setup.siteKey);
      for (
        const [garbled, skill, args] of [
          ["mandates", "place_order", await setup.sign({ items })],
          ["appraise", "place_order", await setup.sign({ items })],
          ["order", "place_order", await setup.sign({ items })],
          ["refund", "request_refund", await signRefund({ order, order_token, amount: 1 })],
        ]
      ) {
        const ask = (name, input) =>
          instance.connector.ask(site, name, name === garbled ? {} : input);
        const { code, message } = await instance.pipeline({
          site,
          shop: { ask, once: async (work) => await work() },
          skill,
          arguments: JSON.parse(JSON.stringify(args)),
          protocol: "test",
          callerAddress: "192.0.2.1",
          callerName: "test",
        });
        assert.equal(code, "bad_input", garbled);
        assert.match(message, /^The shop cannot read this \w+\. "\w+" must be/);
        const { mandate_id } = args.mandate.signed;
        const holds = await ledgerOf(instance, site.key).holds();
        assert(!holds.some(({ reference }) => reference.endsWith(mandate_id)), garbled);
      }
    });
    assert.deepEqual(await setup.ordersOf(items), [order]);
  });

  await t.step("a gateway's refusal leaves it waiting, until it lapses", async () => {
    const [order] = await orders({});
    const args = await signRefund({ order, amount: 666 });
    const { id } = await send("direct", args);
    await assert.rejects(decide(id), { code: "refund_failed" });
    assert.deepEqual(await recorded(order), []);
    assert.equal((await send("direct", args)).status, "awaiting_approval");
    await shop.sql(`UPDATE wp_lintel_mandates SET lapses = 1 WHERE id = ${id}`);
    assert.equal((await send("direct", args)).status, "approval_lapsed");
  });

  await t.step("where the gateway cannot refund, the owner is told to pay", async () => {
    const [order] = await orders({ method: "bacs" });
    const args = await signRefund({ order, amount: 200 });
    assert.equal((await decide((await send("direct", args)).id)).repayment, "manual");
    assert.match(shop.mail().at(-1).message, /^Pay .*2.00.* back to the customer yourself/);
    assert.equal((await send("direct", args)).status, "approved");
    assert.deepEqual(await recorded(order), [2]);
    await setup.assertEnding(args, "refund_to_pay_by_hand");
  });

  await t.step("the owner's limit is on all of an order's refunds together", async () => {
    await assert.rejects(setup.settings({ refunds_without_approval: "5,00" }), /19\.99/);
    await setup.settings({ refunds_without_approval: "5" });
    for (const path of Object.keys(paths)) {
      const [order] = await orders({});
      const all = await Promise.all([300, 200, 1].map((amount) => signRefund({ order, amount })));
      const statuses = [];
      for (const args of all) statuses.push((await send(path, args)).status);
      assert.deepEqual(statuses, ["refunded", "refunded", "awaiting_approval"]);
      assert.deepEqual(sent(order), [3, 2]);
    }
  });

  await t.step("a gateway that pays and then times out is not asked again unchecked", async () => {
    const [order] = await orders({});
    const mend = shop.muPlugin(
      "timeout",
      "add_action( 'gateway_sent', function () { throw new Exception( 'Timed out' ); } );",
    );
    const args = await signRefund({ order, amount: 200 });
    const { id, note } = await send("direct", args);
    assert.match(note, /^An attempt .* may have been sent/);
    const failuresOf = async (id) =>
      (await shop.admin("GET", "/lintel/v1/admin/approvals")).approvals
        .find((one) => one.id === Number(id)).failures;
    const [{ at, ...failure }] = await failuresOf(id);
    assert(Date.parse(at) > 0);
    assert.deepEqual(failure, { amount: "2.00", message: "Timed out" });
    const notes = await shop.admin("GET", `/wc/v3/orders/${order}/notes`);
    for (const text of [notes.map(({ note }) => note).join("\n"), shop.mail().at(-1).message]) {
      assert.match(text, /failed at the payment gateway on .* \(Timed out\)/);
    }

    const confirm = (id, checked_failures) => decide(id, "approve", { checked_failures });
    await assert.rejects(decide(id), { code: "check_gateway" });
    await assert.rejects(confirm(id, 1), { code: "refund_failed" });
    await assert.rejects(confirm(id, 1), { code: "check_gateway" });
    mend();
    await decide(id, "decline");
    assert.match((await view("direct", order)).refund_requests[0].note, /may have been sent/);
    await setup.assertEnding(args, "approval_declined");
    const story = await setup.story(args);
    assert.equal(story.filter((event) => event === "error refund_failed").length, 2);

    await shop.sql(`UPDATE wp_lintel_mandates SET created = 1 WHERE id = ${id}`);
    await ask({ order, amount: 9999 });
    const next = await ask({ order, amount: 100 });
    assert.deepEqual([next.status, (await failuresOf(next.id)).length], ["awaiting_approval", 2]);
    await assert.rejects(decide(next.id), { code: "check_gateway" });
    await confirm(next.id, 2);
    assert.deepEqual(sent(order), [2, 2, 1]);
  });

  await t.step("what is added to an order after payment cannot be refunded", async () => {
    const [order, older] = await orders({}, {});
    await shop.php(
      "$order = wc_get_order( $input ); $order->delete_meta_data( '_lintel_paid_total' ); $order->save();",
      older,
    );
    for (const id of [order, older]) {
      const fee_lines = [{ name: "Extra", total: "50", tax_status: "none" }];
      await shop.admin("PUT", `/wc/v3/orders/${id}`, { status: "pending", fee_lines });
      assert.equal((await view("direct", id)).paid, false);
    }
    assert.equal((await ask({ order: older, amount: 1 })).status, "not_paid");
    await shop.admin("PUT", `/wc/v3/orders/${order}`, { status: "processing" });
    assert.equal((await ask({ order, amount: 1191 })).status, "more_than_paid");
    await decide((await ask({ order, amount: 1190 })).id);
    assert.equal((await ask({ order, amount: 1 })).status, "more_than_paid");
    assert.deepEqual(sent(order), [11.9]);
  });

  await t.step("an order is not called refunded while the owner has to pay", async () => {
    await setup.settings({ refunds_without_approval: "0" });
    const purchase = await setup.sign({ items: await setup.stock(1) });
    const { order: { id: order }, order_token, total } = await call(
      paths.direct,
      "place_order",
      purchase,
    );
    await shop.admin("PUT", `/wc/v3/orders/${order}`, { payment_method: "bacs", set_paid: true });
    await decide((await ask({ order, order_token, amount: total.amount })).id);
    const again = await call(paths.direct, "place_order", purchase);
    const statuses = [again.status, again.order.status];
    for (const name of ["order_status", "track_shipment"]) {
      statuses.push((await call(paths.direct, name, { order_token })).orders[0].status);
    }
    assert.deepEqual(statuses, Array(4).fill("refund_approved"));
  });

  await t.step("refused requests push no other out of order_status", async () => {
    const [order] = await orders({});
    await decide((await ask({ order, amount: 1 })).id);
    await ask({ order, amount: 1 });
    for (let n = 0; n < 11; n++) await ask({ order, amount: 1190 });
    assert.deepEqual(
      (await view("direct", order)).refund_requests.map(({ status }) => status),
      ["refunded", "awaiting_approval", ...Array(10).fill("declined")],
    );
  });

  await t.step("the edge kept neither the shopper nor the reason", () => {
    assertNoShopperAt(edge);
    const files = readdirSync(edge.data).map((name) => readFileSync(join(edge.data, name)));
    assert(![...files, JSON.stringify(edge.logs())].some((kept) => kept.includes("Ottoline")));
    assert.deepEqual(shop.phpErrors(), []);
  });
});
