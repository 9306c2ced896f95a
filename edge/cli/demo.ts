import { randomBytes } from "node:crypto";
import { join, parse } from "node:path";
import { importExport } from "../catalog/import.ts";
import { mcpEndpoints } from "../sites/endpoints.ts";
import { createExportSite } from "../sites/export-site.ts";
import { newSiteKey } from "../sites/store.ts";
import { defineCommand, UsageError } from "./command.ts";
import { startServer } from "./server.ts";

/** The bundle has a copy beside it too. */
const SAMPLE_SHOP = new URL("sample-shop.csv", import.meta.url);

interface Identity {
  format: 1;
  site_key: string;
  operator_secret: string;
  encryption_key: string;
}

/** Kept beside the database, so that the same folder gives the same site and keys again. */
async function readIdentity(folder: string): Promise<Identity> {
  const file = join(folder, "demo.json");
  const fresh: Identity = {
    format: 1,
    site_key: newSiteKey(),
    operator_secret: randomBytes(24).toString("hex"),
    encryption_key: randomBytes(24).toString("hex"),
  };
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  await Deno.writeTextFile(file, JSON.stringify(fresh), { createNew: true, mode: 0o600 })
    .catch((error) => {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    });
  return JSON.parse(await Deno.readTextFile(file));
}

function exampleCall(endpoint: string): string {
  const params = { name: "browse_catalog", arguments: { limit: 3 } };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  return `curl ${endpoint} -H 'content-type: application/json' \\\n    -d '${body}'`;
}

export const demo = defineCommand({
  summary: "Run an edge on loopback with one site: a sample shop, or a WooCommerce product export",
  options: {
    port: { type: "string", default: "8787" },
    data: { type: "string", default: ".lintel/demo" },
    catalog: { type: "string" },
    currency: { type: "string" },
  },
  async run({ port, data, catalog, currency }) {
    const file = catalog === undefined ? undefined : await Deno.readFile(catalog);
    const identity = await readIdentity(data);
    const env = {
      LINTEL_OPERATOR_SECRET: identity.operator_secret,
      LINTEL_ENCRYPTION_KEY: identity.encryption_key,
      ...Deno.env.toObject(),
    };
    const { edge } = await startServer({ host: "127.0.0.1", port, data, env });
    const key = identity.site_key;
    await createExportSite(edge, key);

    // Without --catalog, a folder keeps the catalog that it has.
    const stored = (await edge.sites.read(key))?.catalog;
    if (file || !stored?.snapshot) {
      const code = currency ?? stored?.pricing?.currency.code ?? "USD";
      await importExport(edge, key, file ?? await Deno.readFile(SAMPLE_SHOP), code);
      const name = catalog === undefined ? "Sample shop" : parse(catalog).name;
      await edge.sites.update(key, (site) => ({ ...site, profile: { ...site.profile, name } }));
    }
    const site = await edge.sites.served(key);
    if (!site) throw new UsageError(`The site in ${data} was revoked. Choose another --data.`);
    using holds = new DisposableStack();
    const { size } = await edge.copies.open(site, holds);
    const endpoint = mcpEndpoints(site, edge.config.url).edge;
    console.log(`${size} products, priced in ${site.catalog.pricing?.currency.code}.`);
    console.log(`MCP endpoint: ${endpoint}\n\nTry:\n  ${exampleCall(endpoint)}`);
  },
});
