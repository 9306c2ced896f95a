/** `count` is how often the name was really seen. `weight` adds what it inherited on entry. */
export type Counter = { name: string; count: number; weight: number };

/**
 * Counts `names` in at most `limit` counters, by the Space-Saving algorithm: a newcomer replaces
 * the lightest counter and inherits its weight. Counts are exact up to `limit` names and lower
 * bounds beyond, and a name with more than one part in `limit` of the total is never lost.
 */
export function countIn(counters: Counter[], names: string[], limit: number): Counter[] {
  const byName = new Map(counters.map((counter) => [counter.name, { ...counter }]));
  for (const name of names) {
    let counter = byName.get(name);
    if (!counter) {
      counter = { name, count: 0, weight: byName.size < limit ? 0 : evictLightest(byName) };
      byName.set(name, counter);
    }
    counter.count++;
    counter.weight++;
  }
  return [...byName.values()];
}

function evictLightest(byName: Map<string, Counter>): number {
  const { name, weight } = [...byName.values()].reduce((a, b) => b.weight < a.weight ? b : a);
  byName.delete(name);
  return weight;
}

/** Each name with the sum of its counts, largest first. */
export function ranked(counters: Counter[]): { name: string; count: number }[] {
  const sums = new Map<string, number>();
  for (const { name, count } of counters) sums.set(name, count + (sums.get(name) ?? 0));
  return Array.from(sums, ([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count);
}
