import { HOUR } from "../../shared/clock.ts";
import { ShopError } from "../connector/link.ts";
import type { SkillContext } from "../skills/skill.ts";

/** Refused codes in an hour, across all instances. */
export const COUPON_MISSES = { perCaller: 10, perSite: 100 };

const SAYS_NOTHING_OF_THE_CODE = ["bad_address", "items_unavailable"];

interface CouponTry {
  giveBack(): Promise<unknown>;
  /** Passes on the shop's error, having given the try back if it was no guess. */
  failed(error: unknown): Promise<never>;
}

interface Tries {
  format: 1;
  /** Counted by a keyed digest of the caller. */
  callers: Record<string, number>;
}

/**
 * Lets a caller try a coupon code. A try is taken before the shop is asked, so that guesses sent
 * together cannot outrun the count, and given back if the code was good. Trusted agents draw on an
 * allowance of their own, which strangers cannot use up.
 */
export async function takeCouponTry(
  { site, shop, services: { kv, vault }, clock }: SkillContext,
  group: "anyone" | "trusted",
  caller: string,
): Promise<CouponTry | undefined> {
  const hour = await shop.once(() => Math.floor(clock() / HOUR));
  const key = ["orders", site.key, "coupon-tries", group, hour];
  const who = vault.pseudonym(`${site.key} ${caller}`);

  async function count(step: 1 | -1): Promise<boolean> {
    while (true) {
      const entry = await kv.get<Tries>(key);
      const { [who]: own = 0, ...others } = entry.value?.callers ?? {};
      const all = Object.values(others).reduce((sum, tries) => sum + tries, own);
      if (step > 0 && (own >= COUPON_MISSES.perCaller || all >= COUPON_MISSES.perSite)) {
        return false;
      }
      const callers = own + step > 0 ? { ...others, [who]: own + step } : others;
      const commit = kv.atomic().check(entry)
        .set(key, { format: 1, callers } satisfies Tries, { expireIn: 2 * HOUR });
      if ((await commit.commit()).ok) return true;
    }
  }

  const taken = await shop.once(() => count(1));
  const giveBack = () => shop.once(() => count(-1));

  async function failed(error: unknown): Promise<never> {
    if (error instanceof ShopError && SAYS_NOTHING_OF_THE_CODE.includes(error.code)) {
      await giveBack();
    }
    throw error;
  }
  return taken ? { giveBack, failed } : undefined;
}
