import { type AuditBreakdown, type AuditDay, SHOP_PROTOCOL } from "../../shared/audit.ts";
import { type Counter, countIn, ranked } from "./counts.ts";
import type { Draft } from "./entry.ts";
import {
  dayOf,
  keysOf,
  recentDays,
  type Store,
  type Tally,
  type Tip,
  type Totals,
} from "./store.ts";

const MAX_NAMES = 50;

type Limited = { v: 1; count: number };

const NONE: Totals = {
  count: 0,
  outcomes: { ok: 0, error: 0, refused: 0, intent: 0, pending: 0 },
  skills: [],
  callers: [],
};

function totalsAfter(before: Totals | undefined, drafts?: Draft[]): Totals | undefined {
  if (!drafts) return before;
  const { count, outcomes: { ...outcomes }, skills, callers } = before ?? NONE;
  for (const { fields } of drafts) outcomes[fields.outcome]++;
  return {
    count: count + drafts.length,
    outcomes,
    skills: countIn(skills, drafts.map(({ fields }) => fields.skill), MAX_NAMES),
    callers: countIn(callers, drafts.map(({ fields }) => fields.caller), MAX_NAMES),
  };
}

function kindOf({ fields: { outcome, protocol } }: Draft): "calls" | "steps" {
  return outcome === "intent" || protocol === SHOP_PROTOCOL ? "steps" : "calls";
}

/** The totals of the day of `time`, once `drafts` have been added after `tip`. */
export function tallyAfter(tip: Tip | null, drafts: Draft[], time: number): Tally {
  const day = dayOf(time);
  const seq = tip?.seq ?? 0;
  const before = tip?.tally.day === day ? tip.tally : undefined;
  const { calls, steps } = Object.groupBy(drafts, kindOf);
  return {
    v: 1,
    day,
    first: before?.first ?? seq + 1,
    last: seq + drafts.length,
    calls: totalsAfter(before?.calls, calls),
    steps: totalsAfter(before?.steps, steps),
  };
}

export function breakdown(counters: Counter[], calls: number): AuditBreakdown {
  const top = ranked(counters);
  return { top, other: top.reduce((rest, { count }) => rest - count, calls) };
}

/** False if another instance added its own count at the same moment. */
export async function addRateLimited({ kv }: Store, site: string, day: string, count: number) {
  const entry = await kv.get<Limited>(keysOf(site).limited(day));
  const sum: Limited = { v: 1, count: count + (entry.value?.count ?? 0) };
  return (await kv.atomic().check(entry).set(entry.key, sum).commit()).ok;
}

/** The totals of each day with records, newest first, back to the day `since`. */
export async function* tallies({ kv }: Store, site: string, since: string): AsyncGenerator<Tally> {
  const keys = keysOf(site);
  const { value: tip } = await kv.get<Tip>(keys.tip);
  if (!tip || tip.tally.day < since) return;
  yield tip.tally;
  const range = { start: keys.tally(since), end: keys.tally(tip.tally.day) };
  for await (const { value } of kv.list<Tally>(range, { reverse: true })) yield value;
}

/** One item for each of the last `days` days, oldest first, quiet days included. */
export async function dailyTotals(store: Store, site: string, days: number): Promise<AuditDay[]> {
  const keys = keysOf(site);
  const wanted = recentDays(store, days);
  const [since] = wanted;
  if (!since) return [];
  const [recorded, limited] = await Promise.all([
    Array.fromAsync(tallies(store, site, since)),
    Array.fromAsync(store.kv.list<Limited>({ prefix: keys.limited(), start: keys.limited(since) })),
  ]);
  const tallyOn = new Map(recorded.map((tally) => [tally.day, tally]));
  const limitedOn = new Map(limited.map(({ key, value }) => [key.at(-1), value.count]));
  return wanted.map((day) => {
    const { count: calls, outcomes, skills, callers } = tallyOn.get(day)?.calls ?? NONE;
    return {
      day,
      calls,
      rate_limited: limitedOn.get(day) ?? 0,
      outcomes,
      skills: breakdown(skills, calls),
      callers: breakdown(callers, calls),
    };
  });
}
