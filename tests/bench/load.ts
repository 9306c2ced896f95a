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

/** The turns that each attempt gets when several are loaded side by side. */
const TURNS = 5;

/** An attempt's answers so far, over any number of turns. */
function tally(attempt: Attempt, callers: number, next: number) {
  const times: number[] = [];
  let [wrong, spent] = [0, 0];

  async function run(seconds: number): Promise<void> {
    const start = performance.now();
    async function caller(): Promise<void> {
      while (performance.now() - start < seconds * 1000) {
        const asked = performance.now();
        if (await attempt(next++).catch(() => false)) times.push(performance.now() - asked);
        else wrong++;
      }
    }
    await Promise.all(Array.from({ length: callers }, caller));
    spent += performance.now() - start;
  }

  const result = (): Result => ({
    rate: times.length / spent * 1000,
    median: median(times),
    slowest: times.reduce((a, b) => Math.max(a, b), 0),
    wrong,
  });
  return { run, result };
}

/**
 * Each caller asks again as soon as it is answered, after a warm-up on other questions. The attempts
 * take turns, so that a slow spell of the machine slows them all. Each gets `seconds` in all.
 */
export async function sideBySide(
  attempts: Attempt[],
  callers: number,
  seconds: number,
): Promise<Result[]> {
  for (const attempt of attempts) await tally(attempt, callers, 1_000_003).run(seconds / 4);
  const tallies = attempts.map((attempt) => tally(attempt, callers, 0));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { run } of tallies) await run(seconds / TURNS);
  }
  return tallies.map(({ result }) => result());
}

export async function load(attempt: Attempt, callers: number, seconds: number): Promise<Result> {
  return (await sideBySide([attempt], callers, seconds))[0]!;
}

/** Milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
