import assert from "node:assert/strict";
import { createInvite } from "../../edge/sites/invites.ts";
import { eventually } from "./eventually.ts";
import { inProcessEdge } from "./in-process.ts";
import { freePort } from "./process.ts";

/** An edge in this process that a shop can call, whose clock the test moves and which can hang. */
export async function listeningEdge() {
  const port = freePort();
  const url = `http://127.0.0.1:${port}`;
  const app = await inProcessEdge({ env: { LINTEL_URL: url, LINTEL_ALLOW_LOOPBACK: "on" } });
  const received = [];
  let gate;
  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, async (request) => {
    received.push(new URL(request.url).pathname.split("/").slice(4).join("/"));
    const { method, headers } = request;
    const body = method === "POST" ? await request.text() : undefined;
    await gate?.promise;
    return app.request(request.url, { method, headers, body });
  });
  return {
    ...app,
    url,
    /** The plugin's operations so far, answered or not. */
    received,
    /** Leaves every request unanswered until disposal. */
    hang() {
      gate = Promise.withResolvers();
      return { [Symbol.dispose]: gate.resolve };
    },
    invite: async () => (await createInvite(app.edge, 1)).link,
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      await app[Symbol.asyncDispose]();
    },
  };
}

/** The health report, once no test is running. */
export function settledHealth(shop) {
  return eventually(async () => {
    const report = await shop.admin("GET", "/lintel/v1/admin/health");
    assert.equal(report.running, false);
    return report;
  });
}

/**
 * Tests the shop as its owner would, and gives the codes of what is wrong. Most of these shops go
 * without WooCommerce, for speed, so that is left out.
 */
export async function diagnose(shop) {
  await shop.admin("POST", "/lintel/v1/admin/health");
  const faults = (await settledHealth(shop)).checks.filter(({ status }) => status !== "good");
  for (const { cause, fix, label } of faults) {
    assert.ok(cause && fix);
    assert.notEqual(label, "The edge reports a problem");
  }
  return faults.map(({ code }) => code).filter((code) => code !== "no_woocommerce");
}

/** A must-use plugin that lasts until disposal. */
export function withPlugin(shop, source) {
  return { [Symbol.dispose]: shop.muPlugin(`fault-${crypto.randomUUID()}`, source) };
}

/** Rules in nginx that last until disposal. */
export async function withNginx(shop, rules) {
  await shop.restartNginx(rules);
  return { [Symbol.asyncDispose]: () => shop.restartNginx() };
}

/** Settings in php.ini that last until disposal. */
export async function withPhp(shop, ...settings) {
  await shop.startPhp(settings);
  return { [Symbol.asyncDispose]: () => shop.startPhp() };
}

/** A body as a strict client reads it: `Response.json` would forgive a byte-order mark. */
export async function strictJson(response) {
  assert.equal(response.headers.get("content-type"), "application/json");
  return JSON.parse(new TextDecoder("utf-8", { ignoreBOM: true }).decode(await response.bytes()));
}
