// Each release leaves a data folder, written by stored-format.write.ts, that all later ones must open.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bundleLines, verifyLines } from "../edge/audit/test-kit.ts";
import { ledgerOf } from "../edge/orders/ledger.ts";
import { createOutbound, OutboundError } from "../edge/outbound/mod.ts";
import { SIGNATURE_HEADER, signRequest } from "../shared/signature.ts";
import { VERSION } from "../shared/version.ts";
import { WITH_PROCESSES } from "./support/deploy.ts";
import { inProcessEdge } from "./support/in-process.ts";
import { ROOT, temporaryFolder } from "./support/process.ts";

const STORED = join(ROOT, "tests/fixtures/stored");

for (const version of new Set([...readdirSync(STORED), VERSION])) {
  Deno.test(`a data folder written by ${version} opens`, WITH_PROCESSES, async (t) => {
    const facts = JSON.parse(readFileSync(join(STORED, version, "facts.json"), "utf8"));
    const { shop_site: site } = facts;
    await using folder = await temporaryFolder();
    const file = join(folder.path, "lintel.sqlite3");
    copyFileSync(join(STORED, version, "lintel.sqlite3"), file);
    using kv = await Deno.openKv(file);
    const send = () => Promise.reject(new OutboundError("connection", "The shop is long gone."));
    await using app = await inProcessEdge({
      kv,
      clock: () => Date.parse(facts.written_at),
      outbound: { ...createOutbound({ allowLoopback: false }), send },
    });
    const { audit, keyring, clock } = app.edge;

    async function call(key, name, input) {
      const message = {
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name, arguments: input },
      };
      const { json, text } = await app.post(`/v1/mcp/${key}`, message);
      return json.result?.structuredContent ?? assert.fail(text);
    }
    async function asPlugin(operation) {
      const message = { direction: "to-edge", site, operation, body: "{}" };
      const headers = {
        [SIGNATURE_HEADER]: signRequest(facts.shop_secret, message, clock()).signature,
      };
      const { status, json, text } = await app.post(`/v1/plugin/${site}/${operation}`, "{}", {
        headers,
      });
      return status === 200 ? json : assert.fail(text);
    }

    await t.step("catalogs: a snapshot, its changes, and an export", async () => {
      const found = async (key, query) =>
        (await call(key, "browse_catalog", { query })).products[0];
      assert.equal((await found(site, "plain mugs")).sku, "MUG");
      assert.equal((await found(site, "ticket")).id, facts.ticket);
      assert.equal((await call(site, "get_product", { sku: "CAP" })).options.length, 2);
      assert.equal((await call(site, "get_store_info", {})).currency, "EUR");
      assert.equal((await found(facts.export_site, "decaff")).sku, "DECAF");
    });

    await t.step("the site's secret, its documents and its custom skill", async () => {
      assert.ok(await asPlugin("documents"));
      const { skills } = await asPlugin("custom-skills/list");
      assert.deepEqual(skills.map(({ skill_id }) => skill_id), ["gift_wrap"]);
    });

    await t.step("the audit log goes on, and verifies across a rotated key", async () => {
      const jwks = await keyring.jwks();
      assert.equal(jwks.keys.length, 2);
      const { records } = await verifyLines(await bundleLines(audit, site), { jwks });
      assert.equal(records, facts.audit_head.seq + 4);
      assert.equal(await audit.confirms(site, facts.audit_head), "intact");
      const { days, searches } = await asPlugin("audit-summary");
      assert.equal(days.reduce((sum, { calls }) => sum + calls, 0), records);
      assert(searches.frequent.some(({ words }) => words === "mug"));
    });

    await t.step("an order's claim on the daily amount", async () => {
      assert.deepEqual((await ledgerOf(app.edge, site).holds()).map(({ state }) => state), [
        "unpaid",
      ]);
    });

    await t.step("an unused invite", async () => {
      const { profile } = await app.edge.sites.read(site);
      const registration = { invite: facts.invite, home_url: "https://new.example", profile };
      assert.equal((await app.post("/v1/sites", registration)).status, 201);
    });
    assert.deepEqual(app.logs.filter(({ level }) => level === "error"), []);
  });
}
