import { SECOND } from "../../shared/clock.ts";
import type { Edge } from "../edge.ts";
import { SHOP_METADATA_PATH } from "../oauth/addresses.ts";
import { resourceMetadata } from "../oauth/metadata.ts";
import type { ShopSite } from "../sites/site.ts";
import { publicAddresses, SHOP_PATHS } from "./addresses.ts";
import { agentCard } from "./agent-card.ts";
import { agentPage } from "./agent-page.ts";
import { apiCatalog, ardCatalog } from "./catalogs.ts";
import { llmsSection, llmsTxt } from "./llms.ts";
import { serverCard, wellKnownServerCard } from "./server-card.ts";

/** The plugin sets each one's type itself. `expires` is in Unix seconds. */
type Document = { body: string; expires?: number };

const json = (value: object): Document => ({ body: JSON.stringify(value) });

/** What the plugin serves on the shop's domain, by path under the home URL. */
export async function documentsForShop({ keyring, config: { url }, clock }: Edge, site: ShopSite) {
  // The keys are read after the signer, so they include it even during a rotation.
  const signer = await keyring.signer();
  const keys = await keyring.jwks({ fresh: true });
  const keysUrl = publicAddresses(site, url).keys;
  const card = await agentCard(site, url, { signer, keysUrl, now: clock() });
  const expires = Date.parse(card.signing.expires_at) / SECOND;
  const catalog = json(await ardCatalog(site, url, signer));
  const documents: Record<string, Document> = {
    [SHOP_PATHS.agentCard]: { ...json(card), expires },
    [SHOP_PATHS.keys]: json(keys),
    [SHOP_PATHS.serverCard]: json(serverCard(site, url)),
    ".well-known/mcp/server-card.json": json(wellKnownServerCard(site, url)),
    [SHOP_PATHS.catalog]: catalog,
    ".well-known/ard.json": catalog,
    ".well-known/api-catalog": json(apiCatalog(site, url)),
    [SHOP_METADATA_PATH]: json(resourceMetadata(site, url, "shop")),
    [SHOP_PATHS.llms]: { body: llmsTxt(site, url) },
    agent: { body: await agentPage(site, url) },
  };
  return { documents, llms_lines: llmsSection(site, url) };
}
