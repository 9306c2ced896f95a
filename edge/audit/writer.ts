import { setTimeout as sleep } from "node:timers/promises";
import type { Draft } from "./entry.ts";
import { AuditError } from "./errors.ts";
import type { Store } from "./store.ts";

const MAX_WAITING = 10_000;
const GATHER_MS = 1;

type Waiting = Draft & { due: number; resolve(): void; reject(error: unknown): void };

/** Commits the first of `drafts`, and says how many. */
type Append = (site: string, drafts: Draft[], signal: AbortSignal) => Promise<number>;

/**
 * A commit costs about as much CPU as a search, so on a busy site the next one waits a moment to fill.
 * Across a network it has filled meanwhile, and a lone caller never waits.
 */
function shouldGather(committed: number, tookMs: number, waiting: number): boolean {
  return committed >= 3 && tookMs < 20 && waiting < 8;
}

/** Gives each site a queue: calls that arrive during one commit make up the next. */
export function createWriter(store: Store, append: Append, deadlineMs: number) {
  const busy = new Map<string, { queue: Waiting[]; drained: Promise<void> }>();

  /** KV calls cannot be cancelled, so a stalled one is left behind rather than awaited. */
  function appendBy(due: number, site: string, queue: Waiting[]): Promise<number> {
    const { promise, resolve, reject } = Promise.withResolvers<number>();
    const deadline = new AbortController();
    const timer = setTimeout(() => {
      deadline.abort();
      reject(new Error(`no commit within ${deadlineMs} ms`));
    }, Math.max(0, due - performance.now()));
    append(site, queue, deadline.signal).then(resolve, reject);
    return promise.finally(() => clearTimeout(timer));
  }

  async function drain(site: string, queue: Waiting[]): Promise<void> {
    for (let oldest = queue[0]; oldest; oldest = queue[0]) {
      try {
        const startedAt = store.clock();
        const count = await appendBy(oldest.due, site, queue);
        for (const { resolve } of queue.splice(0, count)) resolve();
        if (shouldGather(count, store.clock() - startedAt, queue.length)) await sleep(GATHER_MS);
      } catch (cause) {
        store.log("error", "audit_commit_failed", { site, calls: queue.length, error: cause });
        const message = `Cannot record a call to site ${site}: ${cause}`;
        const error = new AuditError("audit_unavailable", message, { cause });
        // Any of them may be in a commit that still lands, so none can be tried again.
        for (const { reject } of queue.splice(0)) reject(error);
      }
    }
    busy.delete(site);
  }

  function write(site: string, draft: Draft): Promise<void> {
    const running = busy.get(site);
    const queue = running?.queue ?? [];
    if (queue.length >= MAX_WAITING) {
      const message = `Cannot record a call to site ${site}: ${MAX_WAITING} are already waiting`;
      return Promise.reject(new AuditError("audit_overloaded", message));
    }
    return new Promise((resolve, reject) => {
      queue.push({ ...draft, due: performance.now() + deadlineMs, resolve, reject });
      if (!running) busy.set(site, { queue, drained: drain(site, queue) });
    });
  }

  async function idle(): Promise<void> {
    await Promise.all(Array.from(busy.values(), ({ drained }) => drained));
  }

  return { write, idle };
}
