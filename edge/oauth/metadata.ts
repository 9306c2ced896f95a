import { Scope } from "../../shared/oauth.ts";
import { siteName } from "../sites/naming.ts";
import type { Site } from "../sites/site.ts";
import { issuerOf, resourceOf } from "./addresses.ts";

/** RFC 9728. It lists only the least scope: a challenge asks for more where a tool needs it. */
export function resourceMetadata(site: Site, edgeUrl: string, side: "edge" | "shop") {
  return {
    resource: resourceOf(site, edgeUrl, side).url,
    resource_name: siteName(site),
    authorization_servers: [issuerOf(site, edgeUrl)],
    scopes_supported: [Scope.enum["orders:read"]],
    bearer_methods_supported: ["header"],
  };
}

/** RFC 8414. */
export function serverMetadata(site: Site, edgeUrl: string) {
  const issuer = issuerOf(site, edgeUrl);
  return {
    issuer,
    authorization_endpoint: `${issuer}/authorize`,
    token_endpoint: `${issuer}/token`,
    revocation_endpoint: `${issuer}/revoke`,
    scopes_supported: Scope.options,
    response_types_supported: ["code"],
    response_modes_supported: ["query"],
    grant_types_supported: ["authorization_code", "refresh_token"],
    code_challenge_methods_supported: ["S256"],
    token_endpoint_auth_methods_supported: ["none"],
    revocation_endpoint_auth_methods_supported: ["none"],
    authorization_response_iss_parameter_supported: true,
    client_id_metadata_document_supported: true,
  };
}
