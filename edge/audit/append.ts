import { LRUCache } from "lru-cache";
import { setTimeout as sleep } from "node:timers/promises";
import { batchCommit, prepareBatch, type Prepared } from "./batch.ts";
import type { Draft } from "./entry.ts";
import { type Batch, keysOf, type Store, type Tip } from "./store.ts";
import { createTurn } from "./turns.ts";

const MAX_REMEMBERED_SITES = 2000;
const RETRY_DELAYS_MS = [10, 40, 150, 400];

type View = { tip: Deno.KvEntryMaybe<Tip>; bell: Deno.AtomicCheck };

async function retrying<T>(signal: AbortSignal, operation: () => Promise<T>): Promise<T> {
  for (let failures = 0;; failures++) {
    signal.throwIfAborted();
    try {
      return await operation();
    } catch (error) {
      const delay = RETRY_DELAYS_MS[failures];
      if (delay === undefined) throw error;
      await sleep(delay, undefined, { signal });
    }
  }
}

/** Commits one batch from the front of `drafts`, which may grow meanwhile, exactly once. */
export function createAppender(store: Store) {
  const { kv } = store;
  const remembered = new LRUCache<string, View>({ max: MAX_REMEMBERED_SITES });

  return async function append(site: string, drafts: Draft[], signal: AbortSignal) {
    const keys = keysOf(site);
    const turn = createTurn(kv, site);

    /** Reads the tip, and whether a commit that was reported as lost went through after all. */
    async function look(lost?: Prepared) {
      const sent = lost ? [keys.batch(lost.batch.after.seq + 1)] : [];
      const [[tip, bell, stored]] = await Promise.all([
        kv.getMany<[Tip, unknown, ...Batch[]]>([keys.tip, keys.bell, ...sent]),
        turn.refresh(),
      ]);
      return { tip, bell, landed: lost && stored?.value?.id === lost.batch.id };
    }

    let view = remembered.get(site);
    let fromMemory = view !== undefined;
    remembered.delete(site);
    for (let conflicts = 0;; conflicts++) {
      while (!view || !await retrying(signal, turn.hasCome)) view = await retrying(signal, look);
      const { tip, bell } = view;
      const prepared = await retrying(signal, () => prepareBatch(store, site, tip.value, drafts));
      // After an error the very same commit is sent again: its check lets only one copy through.
      const result = await retrying(signal, () => {
        const commit = turn.endWith(batchCommit(store, site, tip, prepared));
        return (fromMemory ? commit.check(bell) : commit).commit();
      });
      if (result.ok) {
        const next = { key: keys.tip, value: prepared.tip, versionstamp: result.versionstamp };
        if (turn.isAlone()) remembered.set(site, { tip: next, bell });
        return prepared;
      }
      const seen = await retrying(signal, () => look(prepared));
      if (seen.landed) return prepared;
      fromMemory = false;
      view = seen;
      if (conflicts > 0) {
        await retrying(signal, turn.ask);
        view = undefined;
      }
    }
  };
}
