import { MINUTE } from "../../shared/clock.ts";

export const MAX_ATTEMPTS = 5;
export const ATTEMPT_WINDOW = 15 * MINUTE;

/**
 * Takes one of a caller's attempts in the present window, or gives undefined if none is left. It is
 * taken before the secret is looked at, so guesses sent at once, to any instance, all count.
 */
export async function takeAttempt(
  kv: Deno.Kv,
  caller: string,
  now: number,
): Promise<{ giveBack(): Promise<void> } | undefined> {
  for (let slot = 0; slot < MAX_ATTEMPTS; slot++) {
    const key = ["setup-attempts", Math.floor(now / ATTEMPT_WINDOW), caller, slot];
    const commit = kv.atomic().check({ key, versionstamp: null })
      .set(key, { format: 1 }, { expireIn: ATTEMPT_WINDOW });
    if ((await commit.commit()).ok) return { giveBack: () => kv.delete(key) };
  }
  return undefined;
}
