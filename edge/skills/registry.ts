import type { SkillStatus } from "../../shared/admin.ts";
import { liveCustomSkills } from "../relay/skills.ts";
import type { Site } from "../sites/site.ts";
import { browseCatalog } from "./browse-catalog.ts";
import { checkAvailability } from "./check-availability.ts";
import { getProduct } from "./get-product.ts";
import { getStoreInfo } from "./get-store-info.ts";
import { orderStatus } from "./order-status.ts";
import { placeOrderSkill } from "./place-order.ts";
import { quoteCart } from "./quote-cart.ts";
import { recommend } from "./recommend.ts";
import { requestRefundSkill } from "./request-refund.ts";
import type { Skill } from "./skill.ts";
import { trackShipment } from "./track-shipment.ts";

/** In the order that agents see them. */
export const BUILT_IN: readonly Skill[] = [
  browseCatalog,
  checkAvailability,
  placeOrderSkill,
  orderStatus,
  trackShipment,
  requestRefundSkill,
  recommend,
  getProduct,
  quoteCart,
  getStoreInfo,
];

function stateOf(skill: Skill, { profile, shop, catalog }: Site): SkillStatus["state"] {
  if ((shop || skill.backing === "shop") && !profile.woocommerce) return "needs_woocommerce";
  if (!(profile.settings.skills[skill.id] ?? !skill.offByDefault)) return "off";
  if (profile.settings.paused) return "paused";
  if (profile.coming_soon) return "coming_soon";
  return catalog.snapshot ? "live" : "syncing";
}

/** The one source of what a site offers. Every list that an agent sees comes from here. */
export function liveSkills(site: Site): Skill[] {
  return [
    ...BUILT_IN.filter((skill) => stateOf(skill, site) === "live"),
    ...liveCustomSkills(site),
  ];
}

/** Every skill, with the reason when it is not live, for the owner. */
export function skillStatuses(site: Site): SkillStatus[] {
  return BUILT_IN.map((skill) => {
    const { id, title, description } = skill;
    return { id, title, description, state: stateOf(skill, site) };
  });
}

/** Whether this is a skill that moves money, asked of a site with no store to move it in. */
export function lacksStoreFor(skillId: string, site: Site): boolean {
  const movesMoney = BUILT_IN.some(({ id, offByDefault }) => id === skillId && offByDefault);
  return movesMoney && !(site.shop && site.profile.woocommerce);
}
