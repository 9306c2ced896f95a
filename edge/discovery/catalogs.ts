import { detachedJws } from "../keys/jws.ts";
import type { Signer } from "../keys/keyring.ts";
import { mcpEndpoints } from "../sites/endpoints.ts";
import type { Site } from "../sites/site.ts";
import { a2aEndpoint, agentPageUrl, publicAddresses } from "./addresses.ts";
import { AGENT_CARD_TYPE } from "./agent-card.ts";
import { describe } from "./description.ts";
import { SERVER_CARD_TYPE } from "./server-card.ts";

/** The Agentic Resource Discovery catalog, in a shape that both v0.9 and v0.91 accept. */
export async function ardCatalog(site: Site, edgeUrl: string, signer: Signer): Promise<object> {
  const { name, summary, skills } = describe(site);
  const addresses = publicAddresses(site, edgeUrl);
  const identity = site.shop?.home ?? edgeUrl;
  const { hostname, pathname } = new URL(identity);
  const domain = hostname.replace(/[^a-z0-9.-]/g, "-");
  // Several sites can share a domain: in subdirectories, or on the edge.
  const store = site.shop ? `store${pathname.replace(/\/$/, "")}` : site.key;

  /** A manifest's signature covers only the manifest, so it names the address that it is for. */
  async function trustManifest(sourceId: string) {
    const provenance = [{ relation: "publishedFrom", sourceId }];
    const manifest = { identity, identityType: "https", provenance };
    const jws = await detachedJws(signer, addresses.keys, manifest);
    return { ...manifest, signature: `${jws.protected}..${jws.signature}` };
  }

  async function entry(protocol: string, type: string, url: string) {
    return {
      identifier: `urn:air:${domain}:${protocol}:${store.replace(/[^\w.-]/g, "-")}`,
      displayName: name,
      description: summary,
      type,
      url,
      capabilities: skills.map((skill) => skill.name),
      representativeQueries: [`What does ${name} sell?`, `Find a product at ${name}`],
      trustManifest: await trustManifest(url),
    };
  }

  return {
    specVersion: "1.0",
    host: {
      displayName: name,
      documentationUrl: agentPageUrl(site, edgeUrl),
      trustManifest: await trustManifest(addresses.catalog),
    },
    entries: [
      await entry("mcp", SERVER_CARD_TYPE, addresses.serverCard),
      await entry("a2a", AGENT_CARD_TYPE, addresses.agentCard),
    ],
  };
}

/** RFC 9727: each endpoint, with the card that describes it. */
export function apiCatalog(site: Site, edgeUrl: string): object {
  const { serverCard, agentCard } = publicAddresses(site, edgeUrl);
  const api = (anchor: string, href: string, type: string) => ({
    anchor,
    "service-desc": [{ href, type }],
    "service-doc": [{ href: agentPageUrl(site, edgeUrl), type: "text/html" }],
  });
  return {
    linkset: [
      api(mcpEndpoints(site, edgeUrl).advertised, serverCard, SERVER_CARD_TYPE),
      api(a2aEndpoint(site, edgeUrl), agentCard, AGENT_CARD_TYPE),
    ],
  };
}
