import type { OrderAccess, Scope } from "../../shared/oauth.ts";
import type { SkillContext } from "../skills/skill.ts";
import { Challenge } from "./challenge.ts";
import { grantsOf } from "./grants.ts";
import { openOrderToken } from "./order-token.ts";
import { tokensOf } from "./tokens.ts";

/** What a call may see, by its order token or else its bearer token. It throws a `Challenge`. */
export function requireAccess(
  { site, shop, bearer, services: { kv, vault }, clock }: SkillContext,
  orderToken: string | undefined,
  scopes: Scope[],
): Promise<OrderAccess> {
  return shop.once(async () => {
    const order = orderToken && openOrderToken(vault, site.key, orderToken, clock());
    if (order) return { order };
    if (!bearer) throw new Challenge("authorization_required", scopes);

    const claims = tokensOf(vault, site.key).open("access", bearer.token);
    const grant = claims?.audience === bearer.audience && clock() < claims.expiresAt &&
      await grantsOf({ kv, clock }, site.key).read(claims.consent);
    if (!grant) throw new Challenge("invalid_token", scopes);
    if (!scopes.every((scope) => grant.value.scopes.includes(scope))) {
      throw new Challenge("insufficient_scope", scopes);
    }
    return { consent: claims.consent };
  });
}
