import { createHmac } from "node:crypto";
import { type Clock, HOUR } from "../../shared/clock.ts";
import type { GuestAttempt } from "../../shared/oauth.ts";
import { callerOf, createAddressFinder } from "../gateway/caller.ts";
import type { Vault } from "../storage/vault.ts";

/** In the hour after the first. Order numbers run in sequence, so an email is limited as well. */
export const GUEST_ATTEMPTS = { address: 20, order: 5, email: 10 };

type Count = { format: 1; tries: number; until: number };

/** Takes a try from all three allowances or from none, before the shop looks at the guess. */
export async function admitGuest(
  { kv, vault, clock }: { kv: Deno.Kv; vault: Vault; clock: Clock },
  siteKey: string,
  attempt: GuestAttempt,
): Promise<boolean> {
  const findAddress = createAddressFinder(attempt.trusted_proxies);
  const address = callerOf(findAddress(attempt.address, attempt.forwarded_for));
  const digestKey = vault.deriveKey(`guest-attempts ${siteKey}`);

  async function read(kind: keyof typeof GUEST_ATTEMPTS, subject: string) {
    const digest = createHmac("sha256", digestKey).update(subject).digest("base64url");
    const entry = await kv.get<Count>(["oauth", siteKey, "attempts", kind, digest]);
    const count: Count = entry.value && clock() < entry.value.until
      ? entry.value
      : { format: 1, tries: 0, until: clock() + HOUR };
    return { entry, count, isSpent: count.tries >= GUEST_ATTEMPTS[kind] };
  }

  while (true) {
    const allowances = await Promise.all([
      read("address", address),
      read("order", attempt.order),
      read("email", attempt.email),
    ]);
    if (allowances.some(({ isSpent }) => isSpent)) return false;
    const commit = kv.atomic();
    for (const { entry, count } of allowances) {
      commit.check(entry).set(entry.key, { ...count, tries: count.tries + 1 }, { expireIn: HOUR });
    }
    if ((await commit.commit()).ok) return true;
  }
}
