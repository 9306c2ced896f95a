import { createApp } from "../../edge/app.ts";
import { importExport } from "../../edge/catalog/import.ts";
import { createExportSite } from "../../edge/sites/export-site.ts";
import { newSiteKey } from "../../edge/sites/store.ts";
import { readConfig } from "../../edge/config.ts";
import { createEdge } from "../../edge/edge.ts";
import { ENCRYPTION_KEY } from "./process.ts";
import { assertKnownKinds } from "./stored-kinds.ts";

const SAMPLE_SHOP = Deno.readFileSync(
  new URL("../../edge/cli/sample-shop.csv", import.meta.url),
);
export const OPERATOR_SECRET = "an-operator-secret-that-is-only-for-tests";

/**
 * The real app in this process, on KV in memory and a clock that the test moves. No socket is
 * opened unless the test gives a site a shop.
 */
export async function inProcessEdge({ env = {}, kv = undefined, ...surroundings } = {}) {
  const store = kv ?? await Deno.openKv(":memory:");
  const logs = [];
  let skipped = 0;
  const edge = createEdge({
    config: readConfig({
      LINTEL_URL: "https://edge.example",
      LINTEL_OPERATOR_SECRET: OPERATOR_SECRET,
      LINTEL_ENCRYPTION_KEY: ENCRYPTION_KEY,
      ...env,
    }),
    kv: store,
    clock: () => Date.now() + skipped,
    log: (level, event, fields) => logs.push({ level, event, ...fields }),
    ...surroundings,
  });
  const app = createApp(edge);

  /** `from` is the address that the connection comes from. */
  function request(path, { from = "192.0.2.1", ...init } = {}) {
    return app.request(new URL(path, edge.config.url), init, { remoteAddr: { hostname: from } });
  }

  return {
    edge,
    logs,
    request,
    skip: (milliseconds) => skipped += milliseconds,
    /** Adds a site backed by a product export, and gives its key. */
    async addSite(file = SAMPLE_SHOP, currency = "USD") {
      const key = newSiteKey();
      await createExportSite(edge, key);
      await importExport(edge, key, file, currency);
      return key;
    },
    /** Posts a body, as JSON unless it is text or a stream, and parses the reply. */
    async post(path, body, { headers = {}, ...init } = {}) {
      const raw = typeof body === "string" || body instanceof ReadableStream;
      const response = await request(path, {
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
        body: raw ? body : JSON.stringify(body),
        ...init,
      });
      const text = await response.text();
      return {
        status: response.status,
        headers: response.headers,
        text,
        json: text && JSON.parse(text),
      };
    },
    async [Symbol.asyncDispose]() {
      await edge.close();
      if (kv) return;
      await assertKnownKinds(store).finally(() => store.close());
    },
  };
}
