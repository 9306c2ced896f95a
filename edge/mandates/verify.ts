import { DAY, MINUTE } from "../../shared/clock.ts";
import { digestOf, type Mandate, mandateBytes, type SignedMandate } from "../../shared/mandate.ts";
import { type CurrencyFormat, toMoney } from "../../shared/money.ts";
import type { TrustedAgent } from "../../shared/orders.ts";
import { verifySignature } from "../../shared/signing.ts";
import type { Site } from "../sites/site.ts";
import { SkillError } from "../skills/skill.ts";

export const MAX_LIFETIME = 7 * DAY;
const CLOCK_TOLERANCE = 5 * MINUTE;
/** An expired mandate starts nothing, but for this long it still tells what came of it. */
const AFTERLIFE = 30 * DAY;

export function mandateExpired(): SkillError {
  return new SkillError("mandate_expired", "The mandate has expired. Sign a new one.");
}

/** A mandate's name at the shop and in the audit log. No agent can take another's. */
export function referenceOf({ agent_id, mandate_id }: SignedMandate): string {
  return `${agent_id}/${mandate_id}`;
}

/**
 * Checks that a trusted agent signed this mandate for this site, action and request, and gives the
 * agent. The caller must check `expires_at` before it starts anything.
 */
export async function verifyMandate(
  { signed, envelope }: Mandate,
  expected: { site: Site; action: string; request: unknown; now: number },
): Promise<TrustedAgent> {
  const { site, action, request, now } = expected;
  const agent = site.profile.settings.trusted_agents
    ?.find(({ id, key_id }) => id === signed.agent_id && key_id === envelope.key_id);
  const genuine = agent && envelope.algorithm === "Ed25519" &&
    await verifySignature({ x: agent.public_key }, mandateBytes(signed), envelope.signature);
  // One answer for all of these, so that a stranger cannot list the shop's agents.
  if (!genuine) {
    throw new SkillError(
      "mandate_not_trusted",
      "The mandate has no valid Ed25519 signature of an agent that this shop trusts. " +
        "Any agent can use quote_cart's checkout link.",
    );
  }
  const home = site.shop?.home;
  if (signed.site_id !== site.key || signed.intent.merchant.replace(/\/$/, "") !== home) {
    throw new SkillError(
      "mandate_wrong_shop",
      `The mandate is for another shop. Here site_id is ${site.key} and merchant is ${home}.`,
    );
  }
  if (signed.intent.action !== action) {
    throw new SkillError("mandate_wrong_action", `The mandate's action must be ${action}.`);
  }
  if (signed.intent.digest !== digestOf(request)) {
    throw new SkillError("mandate_wrong_request", "The mandate's digest is not these arguments'.");
  }
  const issued = Date.parse(signed.issued_at);
  const expires = Date.parse(signed.expires_at);
  if (now > expires + AFTERLIFE) throw mandateExpired();
  if (issued > now + CLOCK_TOLERANCE || expires <= issued || expires - issued > MAX_LIFETIME) {
    throw new SkillError(
      "mandate_wrong_dates",
      `A mandate is issued in the past, and expires at most ${MAX_LIFETIME / DAY} days later.`,
    );
  }
  return agent;
}

/** Refuses a total that the mandate does not cover. */
export function requireCover({ intent }: SignedMandate, total: string, currency: CurrencyFormat) {
  if (intent.currency !== currency.code) {
    throw new SkillError(
      "mandate_wrong_currency",
      `The mandate is in ${intent.currency}, and the shop charges in ${currency.code}.`,
    );
  }
  const { amount, display } = toMoney(total, currency);
  if (amount > intent.max_amount) {
    throw new SkillError(
      "mandate_too_small",
      `The total is ${display} (${amount}), above the mandate's max_amount of ${intent.max_amount}.`,
    );
  }
}
