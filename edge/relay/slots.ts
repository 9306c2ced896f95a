import { SECOND } from "../../shared/clock.ts";
import { RelayError } from "./error.ts";

export const MAX_WAIT = 3 * SECOND;
export const MAX_WAITING = 64;

type Line = { running: number; waiting: Set<() => void> };

function busy(): RelayError {
  return new RelayError("busy", "The endpoint is busy with other calls.");
}

function waitIn({ waiting }: Line): Promise<void> {
  if (waiting.size >= MAX_WAITING) throw busy();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      waiting.delete(start);
      reject(busy());
    }, MAX_WAIT);
    function start(): void {
      waiting.delete(start);
      clearTimeout(timer);
      resolve();
    }
    waiting.add(start);
  });
}

/** Runs at most `limit` jobs at once for each key. Others wait briefly, in order, or are refused. */
export function createSlots() {
  const lines = new Map<string, Line>();

  return async <T>(key: string, limit: number, job: () => Promise<T>): Promise<T> => {
    const line = lines.get(key) ?? { running: 0, waiting: new Set() };
    lines.set(key, line);
    if (line.running < limit) line.running++;
    else await waitIn(line);
    try {
      return await job();
    } finally {
      const [next] = line.waiting;
      if (next) next();
      else if (--line.running === 0) lines.delete(key);
    }
  };
}
