import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../shared/clock.ts";

const DEADLINE = 5 * SECOND;
const LOCKED_TRIES = 20;

/** Stands between the edge and KV: `run` performs the real operation. */
export type Intercept = <T>(kind: "read" | "commit", run: () => Promise<T>) => Promise<T>;

export class KvStalled extends Error {
  readonly code = "kv_stalled";
}

/** The parts of KV that the edge uses, with each round trip passed through `intercept`. */
export function intercepted(kv: Deno.Kv, intercept: Intercept): Deno.Kv {
  function list<T>(selector: Deno.KvListSelector, options?: Deno.KvListOptions) {
    const entries = kv.list<T>(selector, options);
    const next = entries.next.bind(entries);
    // KV fetches a page at a time, of this many entries.
    const page = Math.min(options?.batchSize ?? options?.limit ?? 100, 500);
    let taken = 0;
    return Object.assign(entries, {
      next: () =>
        taken !== options?.limit && taken++ % page === 0 ? intercept("read", next) : next(),
    });
  }

  const parts: Pick<Deno.Kv, "get" | "getMany" | "set" | "delete" | "list" | "atomic" | "close"> = {
    get: (key, options) => intercept("read", () => kv.get(key, options)),
    getMany: (keys, options) => intercept("read", () => kv.getMany(keys, options)),
    set: (key, value, options) => intercept("commit", () => kv.set(key, value, options)),
    delete: (key) => intercept("commit", () => kv.delete(key)),
    list,
    atomic() {
      const operation = kv.atomic();
      const commit = operation.commit.bind(operation);
      return Object.assign(operation, { commit: () => intercept("commit", commit) });
    },
    close: () => kv.close(),
  };
  // Queues and watches are left out: Deno Deploy has no queues, and the edge watches nothing.
  return parts as Deno.Kv;
}

/**
 * KV's own operations can wait for ever, and so would every call that shares one's result. Here a
 * stalled operation fails instead. As after any KV error, a commit may still have been applied.
 */
export function withDeadline(kv: Deno.Kv, deadline = DEADLINE): Deno.Kv {
  return intercepted(kv, (kind, run) =>
    new Promise((resolve, reject) => {
      const running = run();
      const timer = setTimeout(
        () => reject(new KvStalled(`KV did not finish a ${kind} within ${deadline} ms`)),
        deadline,
      );
      running.then(resolve, reject).finally(() => clearTimeout(timer));
    }));
}

/** For embedded KV, whose SQLite can turn a commit away, unapplied, while another process writes. */
export function sharingItsFile(kv: Deno.Kv): Deno.Kv {
  return intercepted(kv, async (kind, run) => {
    for (let tries = 1;; tries++) {
      try {
        return await run();
      } catch (error) {
        const isLocked = kind === "commit" && String(error).includes("database is locked");
        if (!isLocked || tries === LOCKED_TRIES) throw error;
        await sleep(tries * 5 * Math.random());
      }
    }
  });
}
