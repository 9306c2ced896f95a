import { z } from "zod";
import { SECOND } from "../../shared/clock.ts";
import { ConsentDecision, ConsentId, GuestAttempt } from "../../shared/oauth.ts";
import type { Edge } from "../edge.ts";
import { issuerOf } from "../oauth/addresses.ts";
import { type Grant, grantsOf } from "../oauth/grants.ts";
import { admitGuest } from "../oauth/guest-attempts.ts";
import { type Claims, LIFETIMES, tokensOf } from "../oauth/tokens.ts";
import { parseOrRefuse, Refusal } from "../refusal.ts";
import type { AdminOperation } from "./operation.ts";

function openRequest({ vault, clock }: Edge, siteKey: string, sealed: string): Claims["request"] {
  const request = tokensOf(vault, siteKey).open("request", sealed);
  if (request && clock() < request.expiresAt) return request;
  throw new Refusal(400, "request_expired", "The request has expired, or is not for this shop.");
}

/** What the shop's consent page asks of the edge. None calls the shop, so one PHP worker is enough. */
export const consentOperations: Record<string, AdminOperation> = {
  "consent/prompt"(edge, { key }, body) {
    return openRequest(edge, key, parseOrRefuse(ConsentDecision, body).request).prompt;
  },

  async "consent/attempt"(edge, { key }, body) {
    return { admitted: await admitGuest(edge, key, parseOrRefuse(GuestAttempt, body)) };
  },

  /** Gives the address that takes the shopper's answer to the client. */
  async "consent/decide"(edge, site, body) {
    const { request, consent } = parseOrRefuse(ConsentDecision, body);
    const { prompt, clientId, resource, redirectUri, challenge, state } = openRequest(
      edge,
      site.key,
      request,
    );
    const redirect = new URL(redirectUri);
    if (consent) {
      const { scopes } = prompt;
      const expiresAt = consent.expires_at * SECOND;
      const grant: Grant = { format: 1, clientId, resource, scopes, turn: 0, expiresAt };
      if (!await grantsOf(edge, site.key).write(consent.id, grant, null)) {
        throw new Refusal(409, "consent_used", "This consent has already been given its code.");
      }
      const code = tokensOf(edge.vault, site.key).seal("code", {
        consent: consent.id,
        redirectUri,
        challenge,
        expiresAt: edge.clock() + LIFETIMES.code,
      });
      redirect.searchParams.set("code", code);
    } else {
      redirect.searchParams.set("error", "access_denied");
    }
    if (state) redirect.searchParams.set("state", state);
    redirect.searchParams.set("iss", issuerOf(site, edge.config.url));
    return { redirect: redirect.href };
  },

  async "consent/withdraw"(edge, { key }, body) {
    await grantsOf(edge, key).end(parseOrRefuse(z.object({ id: ConsentId }), body).id);
    return {};
  },
};
