import { createHash } from "node:crypto";
import { z } from "zod";
import { SECOND } from "../../shared/clock.ts";
import { ShopError } from "../connector/link.ts";
import type { Edge } from "../edge.ts";
import type { ShopSite } from "../sites/site.ts";
import { isSameResource } from "./addresses.ts";
import { OAuthError, readParameters } from "./error.ts";
import { grantsOf } from "./grants.ts";
import { LIFETIMES, tokensOf } from "./tokens.ts";

const TokenRequest = z.object({
  grant_type: z.string(),
  client_id: z.string(),
  resource: z.string().optional(),
});
const CodeRequest = z.object({
  code: z.string(),
  code_verifier: z.string().regex(/^[\w.~-]{43,128}$/, "expected 43 to 128 unreserved characters"),
  // OAuth 2.1 lets a client leave it out, as PKCE does its job.
  redirect_uri: z.string().optional(),
});
const RefreshRequest = z.object({ refresh_token: z.string() });
const RevocationRequest = z.object({ token: z.string() });

const INVALID_GRANT = new OAuthError(
  "invalid_grant",
  "The code or refresh token is expired, used or revoked, or does not match this request.",
);

/** The turn of a grant that a code or refresh token is good for. */
type Ticket = { consent: string; turn: number; expiresAt?: number };

function readTicket(
  tokens: ReturnType<typeof tokensOf>,
  grantType: string,
  parameters: URLSearchParams,
): Ticket | undefined {
  if (grantType === "refresh_token") {
    return tokens.open("refresh", readParameters(RefreshRequest, parameters).refresh_token);
  }
  if (grantType !== "authorization_code") {
    const message = "grant_type must be authorization_code or refresh_token.";
    throw new OAuthError("unsupported_grant_type", message);
  }
  const { code, code_verifier, redirect_uri } = readParameters(CodeRequest, parameters);
  const claims = tokens.open("code", code);
  const challenge = createHash("sha256").update(code_verifier).digest("base64url");
  if (claims?.challenge !== challenge) return undefined;
  if (redirect_uri !== undefined && redirect_uri !== claims.redirectUri) return undefined;
  return { ...claims, turn: 0 };
}

/** Ends a grant and all its tokens, then has the shop take it off the shopper's list. */
async function endGrant(edge: Edge, site: ShopSite, consent: string): Promise<void> {
  await grantsOf(edge, site.key).end(consent);
  await edge.connector.ask(site, "end_consent", { consent }).catch((error) => {
    if (!(error instanceof ShopError)) throw error;
    edge.log("warn", "consent_left_listed", { site: site.key, error: error.code });
  });
}

/** The token endpoint. */
export async function issueTokens(edge: Edge, site: ShopSite, parameters: URLSearchParams) {
  const request = readParameters(TokenRequest, parameters);
  const tokens = tokensOf(edge.vault, site.key);
  const grants = grantsOf(edge, site.key);
  const ticket = readTicket(tokens, request.grant_type, parameters);
  const entry = ticket && await grants.read(ticket.consent);
  if (!ticket || entry?.value.clientId !== request.client_id) throw INVALID_GRANT;

  const { consent } = ticket;
  const grant = entry.value;
  if (request.resource !== undefined && !isSameResource(request.resource, grant.resource)) {
    throw new OAuthError("invalid_target", `The shopper's consent is for ${grant.resource}.`);
  }
  const isUnused = ticket.turn === grant.turn;
  if (isUnused && edge.clock() >= (ticket.expiresAt ?? Infinity)) throw INVALID_GRANT;
  const turn = grant.turn + 1;
  if (!isUnused || !await grants.write(consent, { ...grant, turn }, entry.versionstamp)) {
    // Two parties hold it, and nothing tells the client from the thief.
    edge.log("warn", "oauth_token_reused", { site: site.key });
    await endGrant(edge, site, consent);
    throw INVALID_GRANT;
  }
  const expiresAt = edge.clock() + LIFETIMES.access;
  return {
    access_token: tokens.seal("access", { consent, audience: grant.resource, expiresAt }),
    token_type: "Bearer",
    expires_in: LIFETIMES.access / SECOND,
    refresh_token: tokens.seal("refresh", { consent, turn }),
    scope: grant.scopes.join(" "),
  };
}

/** RFC 7009. Either kind of token ends the whole grant, and an unknown one is no error. */
export async function revokeToken(edge: Edge, site: ShopSite, parameters: URLSearchParams) {
  const { token } = readParameters(RevocationRequest, parameters);
  const tokens = tokensOf(edge.vault, site.key);
  const claims = tokens.open("refresh", token) ?? tokens.open("access", token);
  if (claims && await grantsOf(edge, site.key).read(claims.consent)) {
    await endGrant(edge, site, claims.consent);
  }
  return {};
}
