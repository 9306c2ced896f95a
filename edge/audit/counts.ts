export type NameCount = { name: string; count: number };

/**
 * Adds counts up and keeps the `limit` largest, largest first. Past the limit a count is a lower
 * bound. Among equals the later name stays, so a flood of one-off names cannot lock newcomers out.
 */
export function largest(counts: NameCount[], limit: number): NameCount[] {
  const sums = new Map<string, number>();
  for (const { name, count } of counts.toReversed()) sums.set(name, count + (sums.get(name) ?? 0));
  return Array.from(sums, ([name, count]) => ({ name, count }))
    .sort((a, b) => b.count - a.count)
    .slice(0, limit);
}

/** `top` with one more for each of `names`. */
export function countIn(top: NameCount[], names: string[], limit: number): NameCount[] {
  return largest([...top.toReversed(), ...names.map((name) => ({ name, count: 1 }))], limit);
}
