// Each release leaves a data folder, written by stored-format.write.ts, that all later ones must open.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { bundleLines, readAll, verifyLines } from "../edge/audit/test-kit.ts";
import { TURN } from "../edge/mandates/events.ts";
import { referenceOf } from "../edge/mandates/verify.ts";
import { NO_LIMITS } from "../edge/orders/fixtures.ts";
import { tendOrders } from "../edge/orders/upkeep.ts";
import { createOutbound, OutboundError } from "../edge/outbound/mod.ts";
import { intentsOf } from "../edge/refunds/intents.ts";
import { signBody } from "../edge/relay/signature.ts";
import { SIGNATURE_HEADER, signRequest } from "../shared/signature.ts";
import { VERSION } from "../shared/version.ts";
import { WITH_PROCESSES } from "./support/deploy.ts";
import { inProcessEdge } from "./support/in-process.ts";
import { bearer } from "./support/oauth.ts";
import { temporaryFolder } from "./support/process.ts";
import { kindsIn, LASTING_KINDS } from "./support/stored-kinds.ts";
import { RELEASES } from "./support/stored.ts";

/** An edge on a copy of a release's data, at the time that it was written. Its shop is long gone. */
async function open({ database, json }) {
  await using stack = new AsyncDisposableStack();
  const facts = json("facts");
  const file = join(stack.use(await temporaryFolder()).path, "lintel.sqlite3");
  copyFileSync(database, file);
  const kv = stack.use(await Deno.openKv(file));
  const time = { now: Date.parse(facts.written_at) };
  const sent = [];
  function send(request) {
    sent.push(request);
    return Promise.reject(new OutboundError("connection", "Nothing answers here."));
  }
  const app = stack.use(
    await inProcessEdge({
      kv,
      env: { LINTEL_URL: facts.edge_url },
      clock: () => time.now,
      outbound: { ...createOutbound({ allowLoopback: true }), send },
    }),
  );
  const resources = stack.move();
  return { app, facts, time, sent, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}

for (const release of RELEASES) {
  Deno.test(`a data folder written by ${release.version} opens`, WITH_PROCESSES, async (t) => {
    await using opened = await open(release);
    const { app, facts, time, sent } = opened;
    const { edge } = app;
    const { shop_site: site, export_site: exportSite } = facts;

    function ask(key, name, input, headers = {}) {
      const params = { name, arguments: input };
      const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
      return app.post(`/v1/mcp/${key}`, message, { headers });
    }
    async function call(key, name, input) {
      const { json, text } = await ask(key, name, input);
      return json.result?.structuredContent ?? assert.fail(text);
    }
    async function asPlugin(operation, input = {}) {
      const body = JSON.stringify(input);
      const message = { direction: "to-edge", site, operation, body };
      const { signature } = signRequest(facts.shop_secret, message, time.now);
      const { status, json, text } = await app.post(`/v1/plugin/${site}/${operation}`, body, {
        headers: { [SIGNATURE_HEADER]: signature },
      });
      return status === 200 ? json : assert.fail(text);
    }
    /** The access that the edge asks the shop for, on the strength of a token. */
    async function accessBy(input, headers) {
      sent.length = 0;
      const { status, text } = await ask(site, "order_status", input, headers);
      assert.equal(status, 200, text);
      return JSON.parse(sent[0].body).access;
    }
    const timesRecorded = async (code) =>
      (await readAll(edge.audit, {}, site)).filter((record) => record.code === code).length;

    if (release.version === VERSION) {
      await t.step("it has every lasting kind of key", async () => {
        const kinds = await kindsIn(edge.kv);
        assert.deepEqual(LASTING_KINDS.filter((kind) => !kinds.has(kind)), []);
      });
    }

    await t.step(
      "a log that was pruned, erased and limited, with a call in its inbox",
      async () => {
        const jwks = await edge.keyring.jwks();
        const log = await verifyLines(await bundleLines(edge.audit, exportSite), { jwks });
        assert.deepEqual([log.pruned, log.records], [1, 4]);
        const records = await readAll(edge.audit, {}, exportSite);
        assert.deepEqual(records.flatMap(({ search }) => search?.words ?? []), [
          "kettle",
          "kettle",
        ]);
        const { frequent } = await edge.audit.topSearches(exportSite, 7);
        assert.deepEqual(frequent.map(({ words }) => words), ["kettle"]);
        const days = await edge.audit.dailyTotals(exportSite, 7);
        const sum = (field) => days.reduce((sum, day) => sum + day[field], 0);
        assert.deepEqual([sum("calls"), sum("rate_limited")], [4, 1]);
      },
    );

    await t.step("catalogs: a snapshot, its changes, and an export", async () => {
      const found = async (key, query) =>
        (await call(key, "browse_catalog", { query })).products[0];
      assert.equal((await found(site, "plain mugs")).sku, "MUG");
      assert.equal((await found(site, "ticket")).id, facts.ticket);
      assert.equal((await call(site, "get_product", { sku: "CAP" })).options.length, 2);
      assert.equal((await call(site, "get_store_info", {})).currency, "EUR");
      assert.equal((await found(exportSite, "decaff")).sku, "DECAF");
    });

    await t.step("the audit log goes on, and verifies across a rotated key", async () => {
      const jwks = await edge.keyring.jwks();
      assert.equal(jwks.keys.length, 2);
      const { records } = await verifyLines(await bundleLines(edge.audit, site), { jwks });
      assert.equal(records, facts.audit_head.seq + 4);
      assert.equal(await edge.audit.confirms(site, facts.audit_head), "intact");
      const { days, searches } = await asPlugin("audit-summary");
      const calls = (await edge.audit.read(site, { limit: 200 })).records
        .filter(({ outcome, protocol }) => outcome !== "intent" && protocol !== "shop");
      assert.equal(days.reduce((sum, day) => sum + day.calls, 0), calls.length);
      assert(searches.frequent.some(({ words }) => words === "mug"));
    });

    await t.step("the site's secret, and its custom skill's", async () => {
      assert.match((await asPlugin("documents")).documents["llms.txt"].body, /place_order/);
      const stored = await edge.sites.read(site);
      const [{ id, endpoint }] = stored.customSkills;
      await assert.rejects(edge.relay.call(stored, id, endpoint, {}), { code: "connection" });
      const { headers, body } = sent.at(-1);
      assert.equal(headers["x-sill-signature"], signBody(facts.skill_secret, body, time.now));
    });

    await t.step("tokens still open orders, and a refresh token still refreshes", async () => {
      assert.deepEqual(await accessBy({ order_token: facts.order_token }), { order: facts.order });
      const access = await accessBy({}, bearer(facts.tokens));
      assert(access.consent);
      const { client_id, tokens: { refresh_token } } = facts;
      const form = new URLSearchParams({ grant_type: "refresh_token", refresh_token, client_id });
      const { json: renewed } = await app.post(`/v1/oauth/${site}/token`, String(form));
      assert.equal(renewed.scope, "orders:read orders:refund");
      assert.deepEqual(await accessBy({}, bearer(renewed)), access);
    });

    await t.step("orders still count against the daily amount", async () => {
      const order = { total: "0.01", currency: "EUR", country: "DE", lines: [] };
      const guardrails = { ...NO_LIMITS, daily_amount: { max: facts.spent, otherwise: "reject" } };
      const { outcome, spent, open_orders } = await asPlugin("orders/dry-run", {
        facts: order,
        guardrails,
      });
      assert.deepEqual([outcome, spent, open_orders], ["reject", facts.spent, 1]);
    });

    await t.step("a refund is not recorded again, and one that waited is followed", async () => {
      const intents = intentsOf(edge, site);
      const [made, waiting] = [facts.refunds.made, facts.refunds.waiting]
        .map(({ mandate }) => `${referenceOf(mandate.signed)}/refund`);
      assert.deepEqual((await intents.all()).map(({ value }) => value.reference), [waiting]);
      const news = { state: "refunded", repayment: "gateway", failures: 0 };
      await intents.settle(made, news);
      assert.equal(await timesRecorded("refund_made"), 1);
      await intents.settle(waiting, news);
      assert.deepEqual([await timesRecorded("refund_made"), await intents.all()], [2, []]);
    });

    await t.step("an event that was owed to the log reaches it", async () => {
      assert.equal(await timesRecorded("not_ordered"), 0);
      time.now += TURN;
      await tendOrders(edge, await edge.sites.read(site));
      assert.equal(await timesRecorded("not_ordered"), 1);
    });

    await t.step("an unused invite lets a new site take over the address", async () => {
      const { profile, shop } = await edge.sites.read(site);
      const registration = { invite: facts.invite, home_url: shop.home, profile };
      await edge.lifecycle.admit((await app.post("/v1/sites", registration)).json.site_key);
      assert.equal((await edge.sites.read(site)).state, "disconnected");
    });
    assert.deepEqual(app.logs.filter(({ level }) => level === "error"), []);
  });
}
