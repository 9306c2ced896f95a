import { DAY } from "../../shared/clock.ts";
import { VERSION } from "../../shared/version.ts";
import { A2A_VERSION } from "../a2a/door.ts";
import { detachedJws, signJson } from "../keys/jws.ts";
import type { Signer } from "../keys/keyring.ts";
import { mcpEndpoints } from "../sites/endpoints.ts";
import type { Site } from "../sites/site.ts";
import { a2aEndpoint, agentPageUrl } from "./addresses.ts";
import { describe } from "./description.ts";

export const AGENT_CARD_TYPE = "application/a2a-agent-card+json";

const RENEWED_EVERY = DAY;
const LIFETIME = 7 * DAY;
const MODES = ["text/plain", "application/json"];

export interface CardSigning {
  signer: Signer;
  now: number;
  /** Where the keys are. Verifiers trust only the origin that served the card. */
  keysUrl: string;
}

/** Only fields that A2A 1.0 defines, as its verifiers drop any other before they check. */
function a2aFields(site: Site, edgeUrl: string) {
  const { name, summary, skills } = describe(site);
  const url = a2aEndpoint(site, edgeUrl);
  return {
    name,
    description: summary,
    version: VERSION,
    ...site.shop && { provider: { organization: name, url: site.shop.home } },
    documentationUrl: agentPageUrl(site, edgeUrl),
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: A2A_VERSION }],
    capabilities: { streaming: false, pushNotifications: false },
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    skills: skills.map(({ name: id, title, description, annotations }) => ({
      id,
      name: title,
      description,
      tags: ["shopping", annotations.readOnlyHint ? "read-only" : "action"],
    })),
  };
}

/**
 * An A2A 1.0 card inside a signed, dated envelope. Its dates move in steps and Ed25519 is
 * deterministic, so every instance writes the same bytes until the next renewal.
 */
export async function agentCard(
  site: Site,
  edgeUrl: string,
  { signer, now, keysUrl }: CardSigning,
) {
  const fields = a2aFields(site, edgeUrl);
  // A2A's text signs an empty list of skills, and its JavaScript SDK leaves it out: sign both.
  const payloads = fields.skills.length ? [fields] : [{ ...fields, skills: undefined }, fields];
  const issuedAt = now - now % RENEWED_EVERY;
  const card = {
    ...fields,
    signatures: await Promise.all(payloads.map((value) => detachedJws(signer, keysUrl, value))),
    protocol_version: "a2a/1.2",
    mcp_endpoint: mcpEndpoints(site, edgeUrl).advertised,
    signing: {
      algorithm: "ed25519",
      signing_key_id: signer.kid,
      jwks_url: keysUrl,
      issued_at: new Date(issuedAt).toISOString(),
      expires_at: new Date(issuedAt + LIFETIME).toISOString(),
    },
  };
  const envelope_signature = await signJson(signer, card);
  return { ...card, signing: { ...card.signing, envelope_signature } };
}
