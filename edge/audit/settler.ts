import { SECOND } from "../../shared/clock.ts";
import type { Store } from "./store.ts";

/** Long enough for one move to take many parcels, and for instances seldom to move at once. */
const DELAY = SECOND;

/** Settles an inbox a moment after this instance has written to it. No call waits for that. */
export function createSettler({ log }: Store, settle: (site: string) => Promise<void>) {
  const timers = new Map<string, ReturnType<typeof setTimeout>>();
  const running = new Map<string, Promise<void>>();

  function start(site: string): void {
    clearTimeout(timers.get(site));
    timers.delete(site);
    const done: Promise<void> = Promise.resolve(running.get(site)).then(() => settle(site))
      // The parcels are safe where they are, for the next writer, reader or pruning to move.
      .catch((error) => log("warn", "audit_inbox_unsettled", { site, error }))
      .finally(() => running.get(site) === done && running.delete(site));
    running.set(site, done);
  }

  function schedule(site: string): void {
    if (!timers.has(site)) timers.set(site, setTimeout(start, DELAY, site));
  }

  /** Does now all that is scheduled. Never rejects. */
  async function flush(): Promise<void> {
    for (const site of timers.keys()) start(site);
    await Promise.all(running.values());
  }

  return { schedule, flush };
}
