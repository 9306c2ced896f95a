// What each release's plugin stored in WordPress, which all later ones must go on with.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { referenceOf } from "../edge/mandates/verify.ts";
import { digestOf } from "../shared/mandate.ts";
import { VERSION } from "../shared/version.ts";
import { shopTest, startShop } from "./shop/native.ts";
import { ROOT } from "./support/process.ts";
import { connectionOf, signedRequest } from "./support/signed.ts";
import { loadShop, pluginTables } from "./support/stored-shop.ts";
import { RELEASES } from "./support/stored.ts";

/** Marks of a fault or of work in progress, which a healthy shop at rest does not have. */
const SITUATIONAL =
  /^lintel_(alarm_|audit_rewritten|edge_rests_until|fatal_product|move|paths_taken|stray_output)|^_lintel_approved/;

/** The names of the options and order meta that the plugin's source writes. */
function namesWritten(): string[] {
  return globSync(join(ROOT, "wp-plugin/includes/**/*.php")).flatMap((file) => {
    const source = readFileSync(file, "utf8");
    const writes = source.matchAll(/(?:update_option|add_option|update_meta_data)\( self::(\w+),/g);
    return [...writes].map(([, name]) => RegExp(`const ${name} += '(\\w+)'`).exec(source)[1]);
  });
}

for (const { version, json } of RELEASES) {
  shopTest(`what the plugin ${version} stored is still used`, async (t) => {
    const [facts, dump] = [json("facts"), json("wordpress")];
    await using shop = await startShop();
    await loadShop(shop, dump, Date.parse(facts.written_at));
    const connection = { ...await connectionOf(shop), secret: facts.shop_secret };

    async function asEdge(operation, input) {
      const { text } = await signedRequest(connection, "to-shop", operation, input)();
      const reply = JSON.parse(/lintel-reply \w{64} (.*)/.exec(text)?.[1] ?? assert.fail(text));
      return reply.result ?? assert.fail(text);
    }
    const consent = dump.rows.wp_lintel_consents.at(-1).id;

    if (version === VERSION) {
      await t.step("it has every table, option and order meta", async () => {
        await shop.php("Lintel\\Tables::create();");
        assert.deepEqual(await pluginTables(shop), Object.keys(dump.definitions));
        const stored = JSON.stringify(dump.rows);
        const names = namesWritten().filter((name) => !SITUATIONAL.test(name));
        assert(names.includes("lintel_settings"));
        assert.deepEqual(names.filter((name) => !stored.includes(`"${name}"`)), []);
      });
    }

    await t.step("the connection, the settings and the log's head", async () => {
      assert.equal(connection.site_key, facts.shop_site);
      const { settings } = await shop.admin("GET", "/lintel/v1/admin/state");
      assert.deepEqual(settings.skills, { place_order: true, request_refund: true });
      assert.deepEqual(settings.guardrails.order_amount, { max: "0", otherwise: "ask" });
      assert.equal(settings.trusted_agents[0].id, facts.purchase.mandate.signed.agent_id);
      const { head } = await shop.php("return Lintel\\Audit\\Witness::report();");
      assert.deepEqual(head, facts.audit_head);
    });

    await t.step("documents are served while the edge is away", async () => {
      assert.match(await (await fetch(`${shop.url}/llms.txt`)).text(), /browse_catalog/);
    });

    await t.step("a change that the edge had not heard of is still reported", async () => {
      const { catalog } = await asEdge("changes", { acknowledge: [] });
      assert.deepEqual(catalog.reported, [facts.ticket]);
    });

    await t.step("a mandate still stands for its order, which counts as an agent's", async () => {
      const { signed } = facts.purchase.mandate;
      const { mandates: [{ fingerprint, order }] } = await asEdge("mandates", {
        references: [referenceOf(signed)],
        close: [],
      });
      assert.deepEqual([fingerprint, order.id, order.standing], [
        digestOf(signed),
        facts.order,
        "paid",
      ]);
      const via = await shop.php(
        "return wc_get_order( $input )->get_meta( Lintel\\Orders\\Attribution::VIA );",
        order.id,
      );
      assert.equal(via, "mandate");
    });

    await t.step("a consent still opens orders, and a refund is not made again", async () => {
      const { order, reason, mandate } = facts.refunds.made;
      const { refund } = await asEdge("refund", {
        access: { consent },
        order,
        reference: `${referenceOf(mandate.signed)}/refund`,
        fingerprint: digestOf(mandate.signed),
        mandate,
        agent: { id: mandate.signed.agent_id, public_key: "" },
        ask: { amount: "5", ceiling: "5" },
        reason,
        lapses_at: Number.MAX_SAFE_INTEGER,
      });
      assert.deepEqual([refund.state, refund.repayment], ["refunded", "gateway"]);
      const { orders } = await asEdge("orders", { skill: "order_status", access: { consent } });
      assert.deepEqual(orders[0].refund_requests.map(({ state }) => state), [
        "refunded",
        "waiting",
      ]);
      assert.equal((await shop.admin("GET", `/wc/v3/orders/${order}/refunds`)).length, 1);
    });

    await t.step("what waited for the owner still does", async () => {
      const { approvals } = await shop.admin("GET", "/lintel/v1/admin/approvals");
      assert.deepEqual(approvals.map(({ kind, total }) => [kind, Number(total)]), [
        ["order", facts.total.amount / 100],
        ["refund", 1],
      ]);
    });
    assert.deepEqual(shop.phpErrors(), []);
  });
}
