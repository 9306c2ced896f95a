import { ShopError } from "../connector/link.ts";
import { SkillError } from "../skills/skill.ts";
import { plainName } from "../text/plain.ts";

/** What the shop says of a basket that the agent can mend. */
const REFUSALS = new Set([
  "items_unavailable",
  "bad_address",
  "country_not_served",
  "unknown_shipping_rate",
  "coupon_refused",
  "payment_method_refused",
  "account_required",
  "bad_input",
]);

/** Tells the agent why the shop did not price its basket. Other errors pass through. */
export function explainShopError(error: unknown): never {
  if (!(error instanceof ShopError)) throw error;
  if (error.isClosed) throw new SkillError("closed", "This shop is closed to agents for now.");
  if (REFUSALS.has(error.code)) throw new SkillError(error.code, plainName(error.message));
  throw new SkillError("shop_unreachable", "The shop did not answer. Try again shortly.");
}
