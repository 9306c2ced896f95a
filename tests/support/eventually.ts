import { setTimeout as sleep } from "node:timers/promises";

/** Retries `check` until it stops throwing, and gives its result. Past `timeout` its error stands. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  { timeout = 15_000 }: { timeout?: number } = {},
): Promise<T> {
  const deadline = Date.now() + timeout;
  for (let pause = 20;; pause = Math.min(pause * 1.5, 250)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() >= deadline) throw error;
    }
    await sleep(pause);
  }
}
