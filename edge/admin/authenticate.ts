import type { HonoRequest } from "hono";
import { CLOCK_TOLERANCE, SIGNATURE_HEADER, verifyRequest } from "../../shared/signature.ts";
import type { Edge } from "../edge.ts";
import { Refusal } from "../refusal.ts";
import { hasShop, isRetired, type ShopSite } from "../sites/site.ts";

const REFUSALS = {
  bad_signature: "The edge does not know this site. It may have been disconnected or revoked.",
  stale_signature: "This site's clock is more than five minutes from the edge's.",
  replayed: "This request has been made before.",
};

function refuse(code: keyof typeof REFUSALS): Refusal {
  return new Refusal(401, code, REFUSALS[code]);
}

/** Checks that a request is from the plugin of the site whose key is in its path. */
export async function authenticate(
  { sites, secrets, clock }: Edge,
  request: HonoRequest,
  operation: string,
): Promise<{ site: ShopSite; body: string; nonce: string }> {
  const site = await sites.recent(request.param("key") ?? "");
  const signature = request.header(SIGNATURE_HEADER);
  if (!site || !hasShop(site) || isRetired(site) || !signature) throw refuse("bad_signature");
  const body = await request.text();
  const message = { direction: "to-edge", site: site.key, operation, body } as const;
  const verdict = verifyRequest(secrets.of(site), message, signature, clock());
  if ("refusal" in verdict) throw refuse(verdict.refusal);
  return { site, body, nonce: verdict.nonce };
}

/** Refuses a nonce that any instance has seen, for as long as its signature could be fresh. */
export async function spendNonce(kv: Deno.Kv, site: string, nonce: string): Promise<void> {
  const key = ["nonces", site, nonce];
  const commit = kv.atomic().check({ key, versionstamp: null })
    .set(key, { format: 1 }, { expireIn: 2 * CLOCK_TOLERANCE });
  if (!(await commit.commit()).ok) throw refuse("replayed");
}
