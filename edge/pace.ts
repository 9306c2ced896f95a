import { setTimeout as sleep } from "node:timers/promises";

const TURN_MS = 8;
const STEPS_BETWEEN_LOOKS = 256;

let turnEnds = 0;

/** Lets other work run, if long jobs have had the thread for a few milliseconds. */
export async function pause(): Promise<void> {
  if (performance.now() < turnEnds) return;
  // After `setImmediate`, Deno looks at its sockets only once in some sixty turns.
  await sleep(0);
  turnEnds = performance.now() + TURN_MS;
}

/** A counted loop of short steps that does not hold up the event loop. */
export async function repeat(count: number, step: (at: number) => void): Promise<void> {
  for (let start = 0; start < count; start += STEPS_BETWEEN_LOOKS) {
    const end = Math.min(count, start + STEPS_BETWEEN_LOOKS);
    for (let at = start; at < end; at++) step(at);
    await pause();
  }
}
