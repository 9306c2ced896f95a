import { MINUTE } from "../../shared/clock.ts";
import { keysOf } from "./store.ts";

/** How long the instance at the front may take before it is presumed dead. */
const PATIENCE_MS = 500;
const MARK = { v: 1 };

/**
 * One commit's place in the line of instances that want to write a site's log.
 *
 * An instance that knows the tip commits in one round trip, while one that lost needs two, and so
 * would lose for ever. The loser therefore takes a ticket and rings a bell, which fails the next
 * commit made from memory; tickets are then served in order. The line only makes writing fair: the
 * check on the tip is what keeps the chain whole.
 */
export function createTurn(kv: Deno.Kv, site: string) {
  const keys = keysOf(site);
  const key = keys.ticket(crypto.randomUUID());
  /** The ticket's versionstamp, by which KV itself puts the line in order. */
  let mine: string | undefined;
  let others: Deno.KvEntry<unknown>[] = [];
  let front = { versionstamp: "", since: 0 };

  /** Takes a ticket unless it has one, and rings the bell. */
  async function ask(): Promise<void> {
    const commit = kv.atomic().set(keys.bell, MARK);
    if (!mine) commit.set(key, MARK, { expireIn: MINUTE });
    const result = await commit.commit();
    if (result.ok) mine ??= result.versionstamp;
  }

  async function refresh(): Promise<void> {
    const tickets = await Array.fromAsync(kv.list({ prefix: keys.ticket() }));
    others = tickets.filter(({ versionstamp }) => versionstamp !== mine)
      .sort((a, b) => a.versionstamp < b.versionstamp ? -1 : 1);
  }

  /** Whether the line, as last refreshed, lets this commit go now. Moves the line on if not. */
  async function hasCome(): Promise<boolean> {
    const [first] = others;
    if (!first || (mine && mine < first.versionstamp)) return true;
    if (front.versionstamp !== first.versionstamp) {
      front = { versionstamp: first.versionstamp, since: performance.now() };
    }
    if (!mine) await ask();
    else if (performance.now() - front.since > PATIENCE_MS) await kv.delete(first.key);
    else await new Promise((resolve) => setTimeout(resolve));
    return false;
  }

  return {
    ask,
    refresh,
    hasCome,
    isAlone: () => others.length === 0,
    /** Makes `commit` give the ticket back. */
    endWith: (commit: Deno.AtomicOperation) => mine ? commit.delete(key) : commit,
  };
}
