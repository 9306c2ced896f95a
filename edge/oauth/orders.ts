import { z } from "zod";
import type { OrderView } from "../../shared/after-sale.ts";
import type { OperationInput } from "../../shared/connector.ts";
import type { OrderAccess, Scope } from "../../shared/oauth.ts";
import { explainShopError } from "../basket/shop-errors.ts";
import { ShopError } from "../connector/link.ts";
import { label } from "../skills/fields.ts";
import { type SkillContext, SkillError } from "../skills/skill.ts";
import { requireAccess } from "./access.ts";
import { Challenge } from "./challenge.ts";
import { grantsOf } from "./grants.ts";

export const OrderQuery = z.strictObject({
  order: label(64).optional().describe("Its number. Omit for the 10 latest"),
  order_token: z.string().max(512).optional().describe("From place_order"),
});

export function orderNotFound(): SkillError {
  return new SkillError("order_not_found", "No order with this number is open to this caller.");
}

/** The order asked for, or the recent ones, of those that the caller may see. */
export async function openOrders(
  context: SkillContext,
  skill: OperationInput<"orders">["skill"],
  { order, order_token }: z.infer<typeof OrderQuery>,
): Promise<{ access: OrderAccess; orders: OrderView[] }> {
  const { site, shop, services: { kv }, clock, notes } = context;
  const scopes: Scope[] = skill === "request_refund"
    ? ["orders:read", "orders:refund"]
    : ["orders:read"];
  const access = await requireAccess(context, order_token, scopes);
  const { orders } = await shop.ask("orders", { skill, access, order }).catch(async (error) => {
    if (error instanceof ShopError && error.code === "no_consent" && "consent" in access) {
      // The shopper withdrew it while the edge was out of reach.
      await grantsOf({ kv, clock }, site.key).end(access.consent);
      throw new Challenge("invalid_token", scopes);
    }
    return explainShopError(error);
  });
  if (orders.length === 0 && (order !== undefined || "order" in access)) throw orderNotFound();
  notes.reference ??= orders.map(({ id }) => `#${id}`).join(" ") || undefined;
  return { access, orders };
}
