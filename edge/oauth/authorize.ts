import { z } from "zod";
import { Scope } from "../../shared/oauth.ts";
import type { Edge } from "../edge.ts";
import { mcpEndpoints } from "../sites/endpoints.ts";
import type { ShopSite } from "../sites/site.ts";
import { consentPageUrl, isSameResource } from "./addresses.ts";
import { isOnDevice, mayRedirect } from "./clients.ts";
import { OAuthError, readParameters } from "./error.ts";
import { LIFETIMES, tokensOf } from "./tokens.ts";

const AuthorizationRequest = z.object({
  response_type: z.literal("code"),
  client_id: z.string().max(512),
  redirect_uri: z.string().max(512),
  code_challenge_method: z.literal("S256"),
  code_challenge: z.string().regex(/^[\w-]{43}$/, "expected a SHA-256 digest in base64url"),
  resource: z.string(),
  scope: z.string().default(""),
  state: z.string().max(1024).optional(),
});

/** Checks an authorization request, and gives the address of the page that asks the shopper. */
export async function authorize(
  { vault, clock, config, findClient }: Edge,
  site: ShopSite,
  parameters: URLSearchParams,
): Promise<string> {
  const request = readParameters(AuthorizationRequest, parameters);
  const { shop, edge } = mcpEndpoints(site, config.url);
  const resource = [shop, edge].find((url) => isSameResource(request.resource, url));
  if (!resource) throw new OAuthError("invalid_target", `resource must be ${shop} or ${edge}.`);

  const client = await findClient(request.client_id);
  const redirectUri = request.redirect_uri;
  if (!mayRedirect(client, redirectUri)) {
    throw new OAuthError(
      "invalid_request",
      "redirect_uri must be listed in the client's metadata document, and be HTTPS or loopback.",
    );
  }
  // A scope that is not ours is left out, as RFC 6749, section 3.3 allows.
  const asked = ["orders:read", ...request.scope.split(" ")];
  const sealed = tokensOf(vault, site.key).seal("request", {
    prompt: {
      client_name: client.client_name,
      client_host: new URL(client.client_id).host,
      redirect_host: new URL(redirectUri).host,
      redirects_to_device: isOnDevice(redirectUri),
      scopes: Scope.options.filter((scope) => asked.includes(scope)),
    },
    clientId: client.client_id,
    redirectUri,
    challenge: request.code_challenge,
    resource,
    state: request.state,
    expiresAt: clock() + LIFETIMES.request,
  });
  return consentPageUrl(site.shop.home, sealed);
}
