import { LRUCache } from "lru-cache";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { addBatch, prepareBatch } from "./batch.ts";
import type { Draft } from "./entry.ts";
import { prepareParcel, settle } from "./inbox.ts";
import { type Batch, keysOf, type Store, type Tip, type Words } from "./store.ts";

const MAX_REMEMBERED_SITES = 2000;
const RETRY_DELAYS_MS = [10, 40, 150, 400];

/** Where a site's next commit goes: after this tip, or without one to the inbox. */
type Route = { tip?: Deno.KvEntryMaybe<Tip> };

export type AppenderEvents = {
  onChained(site: string, words: Words): void;
  /** The site's inbox needs settling. */
  onParcel(site: string): void;
};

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

/** Commits to a site's chain while this instance has it to itself, and otherwise to its inbox. */
export function createAppender(store: Store, { onChained, onParcel }: AppenderEvents) {
  const { kv, keyring, clock } = store;
  const writer = crypto.randomUUID();
  const routes = new LRUCache<string, Route>({ max: MAX_REMEMBERED_SITES });

  async function findRoute(site: string): Promise<Route> {
    const keys = keysOf(site);
    const [[tip, open]] = await Promise.all([
      kv.getMany<[Tip, unknown]>([keys.tip, keys.inboxOpen]),
      // An instance with the wrong encryption key fails here, before it seals what none can open.
      keyring.signer(),
    ]);
    return open.value ? {} : { tip };
  }

  /** Undefined if another instance has written to the chain or the inbox since `tip`. */
  async function toChain(
    site: string,
    tip: Deno.KvEntryMaybe<Tip>,
    drafts: Draft[],
    signal: AbortSignal,
  ): Promise<number | undefined> {
    const keys = keysOf(site);
    const prepare = () => prepareBatch(store, site, tip.value, drafts, clock());
    const prepared = await retrying(signal, prepare);
    // No record may overtake those in the inbox, or their times would have to be put forward.
    const commit = kv.atomic().check(tip, { key: keys.inboxOpen, versionstamp: null })
      .set(keys.tip, prepared.tip);
    addBatch(commit, store, site, tip.value, prepared);
    let sent = 0;
    // After an error the very same commit is sent again: its check lets only one copy through.
    const result = await retrying(signal, () => (sent++, commit.commit()));
    if (result.ok) {
      const { versionstamp } = result;
      routes.set(site, { tip: { key: keys.tip, value: prepared.tip, versionstamp } });
    } else {
      if (sent === 1) return undefined;
      const { id, after } = prepared.batch;
      const stored = await retrying(signal, () => kv.get<Batch>(keys.batch(after.seq + 1)));
      if (stored.value?.id !== id) return undefined;
    }
    onChained(site, prepared.words);
    return prepared.count;
  }

  async function toInbox(site: string, drafts: Draft[], signal: AbortSignal): Promise<number> {
    routes.set(site, {});
    // Calls that waited together for their site's record arrive together, and share this commit.
    await setImmediate();
    const { count, commit } = prepareParcel(store, site, writer, drafts);
    // Its check can fail only because an earlier copy has landed.
    await retrying(signal, () => commit.commit());
    onParcel(site);
    return count;
  }

  /** Commits the first of `drafts`, which may grow meanwhile, exactly once. Says how many. */
  async function append(site: string, drafts: Draft[], signal: AbortSignal): Promise<number> {
    const { tip } = routes.get(site) ?? await retrying(signal, () => findRoute(site));
    // After a failure, nobody knows where the chain ends.
    routes.delete(site);
    const chained = tip && await toChain(site, tip, drafts, signal);
    return chained ?? await toInbox(site, drafts, signal);
  }

  /** Chains what is in the site's inbox, and goes back to the chain if the others have left. */
  async function settleInbox(site: string): Promise<void> {
    const before = routes.peek(site);
    const { words, closedAt: tip } = await settle(store, site);
    for (const item of words) onChained(site, item);
    // A parcel sent meanwhile has opened the inbox again.
    const isIdle = before && before === routes.peek(site);
    if (isIdle && tip?.value?.streak?.writer === writer) routes.set(site, { tip });
  }

  return { append, settle: settleInbox };
}
