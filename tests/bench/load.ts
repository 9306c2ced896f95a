/** Makes request number `n`, and says whether its answer was right. */
export type Attempt = (n: number) => Promise<boolean>;

export interface Result {
  /** Right answers a second. */
  rate: number;
  /** Of right answers, in milliseconds. */
  median: number;
  slowest: number;
  wrong: number;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

async function run(
  attempt: Attempt,
  callers: number,
  seconds: number,
  first: number,
): Promise<Result> {
  const times: number[] = [];
  let [next, wrong] = [first, 0];
  const start = performance.now();
  async function caller(): Promise<void> {
    while (performance.now() - start < seconds * 1000) {
      const asked = performance.now();
      if (await attempt(next++).catch(() => false)) times.push(performance.now() - asked);
      else wrong++;
    }
  }
  await Promise.all(Array.from({ length: callers }, caller));
  return {
    rate: times.length / (performance.now() - start) * 1000,
    median: median(times),
    slowest: times.reduce((a, b) => Math.max(a, b), 0),
    wrong,
  };
}

/** Each caller asks again as soon as it is answered. The warm-up asks other questions. */
export async function load(attempt: Attempt, callers: number, seconds: number): Promise<Result> {
  await run(attempt, callers, seconds / 4, 1_000_003);
  return await run(attempt, callers, seconds, 0);
}

/** Milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** One caller takes each attempt in turn, so that a slow spell of the machine slows them all. */
export async function inTurn(
  attempts: Attempt[],
  rounds: number,
): Promise<Pick<Result, "median" | "wrong">[]> {
  const times = attempts.map((): number[] => []);
  for (const attempt of attempts) await attempt(rounds);
  for (let round = 0; round < rounds; round++) {
    for (const [n, attempt] of attempts.entries()) {
      const asked = performance.now();
      if (await attempt(round).catch(() => false)) times[n]!.push(performance.now() - asked);
    }
  }
  return times.map((right) => ({ median: median(right), wrong: rounds - right.length }));
}
