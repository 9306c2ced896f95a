import type { AuditBreakdown, AuditPage, AuditQuery, AuditRecord } from "../../shared/audit.ts";
import { DAY } from "../../shared/clock.ts";
import { recordsOf } from "./batch.ts";
import {
  type Batch,
  batchAt,
  dayOf,
  type Erasure,
  keysOf,
  type Store,
  type Tally,
  type Words,
  wordsLifetime,
} from "./store.ts";
import { breakdown, tallies } from "./totals.ts";

// What one page may look through before it gives up and returns a cursor.
const MAX_BATCHES = 2000;
const MAX_RECORDS = 20_000;
/** KV reads at most this many keys at once. */
const KEYS_A_READ = 10;

type Match = { record: AuditRecord; batchStart: number };

function period({ from, to }: AuditQuery) {
  const restOfDay = to?.includes("T") ? 0 : DAY - 1;
  return { from: from ? Date.parse(from) : 0, to: to ? Date.parse(to) + restOfDay : Infinity };
}

/** False only when a day's totals prove that none of its records match. */
function mayMatch({ calls, steps }: Tally, { skill, caller, outcome }: AuditQuery): boolean {
  const mayHold = ({ top, other }: AuditBreakdown, wanted?: string) =>
    wanted === undefined || other > 0 || top.some(({ name }) => name === wanted);
  return [calls, steps].some((totals) =>
    totals && mayHold(breakdown(totals.skills, totals.count), skill) &&
    mayHold(breakdown(totals.callers, totals.count), caller) &&
    (!outcome || totals.outcomes[outcome] > 0)
  );
}

/** The last record from `low` to `high` that is no later than `time`, found by bisection. */
async function lastBy(kv: Deno.Kv, site: string, time: number, low: number, high: number) {
  while (low <= high) {
    const middle = Math.floor((low + high) / 2);
    const batch = await batchAt(kv, site, middle);
    if (batch && batch.time > time) high = batch.after.seq;
    else low = Math.max(middle, batch?.seal.seq ?? 0) + 1;
  }
  return high;
}

/** Newest first, the batches that start by record `newest` and may hold a match. */
async function* candidates(store: Store, site: string, query: AuditQuery, newest: number) {
  const keys = keysOf(site);
  const { from, to } = period(query);
  for await (const tally of tallies(store, site, dayOf(from))) {
    const midnight = Date.parse(tally.day);
    if (tally.first > newest || midnight > to || !mayMatch(tally, query)) continue;
    let last = Math.min(tally.last, newest);
    if (to < midnight + DAY - 1) last = await lastBy(store.kv, site, to, tally.first, last);
    if (last < tally.first) continue;
    const range = { start: keys.batch(tally.first), end: keys.batch(last + 1) };
    for await (const { value } of store.kv.list<Batch>(range, { reverse: true })) {
      if (value.time < from) return;
      yield value;
    }
  }
}

async function findMatches(store: Store, site: string, query: AuditQuery) {
  const newest = query.cursor ? Number(query.cursor) : Infinity;
  // Records are canonical JSON, so a field can be found without parsing: quotes inside a value
  // are escaped, and cannot imitate one.
  const fields = (["skill", "caller", "outcome"] as const)
    .filter((name) => query[name] !== undefined)
    .map((name) => `"${name}":${JSON.stringify(query[name])}`);
  const isMatch = (line: string) => fields.every((field) => line.includes(field));
  const matches: Match[] = [];
  let batches = 0;
  let records = 0;
  for await (const batch of candidates(store, site, query, newest)) {
    if (batches++ >= MAX_BATCHES || records >= MAX_RECORDS) {
      return { matches, next: batch.seal.seq };
    }
    records += batch.seal.seq - batch.after.seq;
    for (const record of recordsOf(batch, isMatch).reverse()) {
      if (record.seq > newest) continue;
      if (matches.length === query.limit) return { matches, next: record.seq };
      matches.push({ record, batchStart: batch.after.seq + 1 });
    }
  }
  return { matches };
}

/** Puts each record's search words beside it, unless they have expired or been erased. */
async function withWords(store: Store, site: string, matches: Match[]) {
  const keys = keysOf(site);
  const wanted = Array.from(new Set(matches.map(({ batchStart }) => batchStart)));
  const reads = [];
  while (wanted.length) {
    reads.push(store.kv.getMany<Words[]>(wanted.splice(0, KEYS_A_READ).map((n) => keys.words(n))));
  }
  const [erasure, ...stored] = await Promise.all([store.kv.get<Erasure>(keys.erasure), ...reads]);
  // KV deletes expired entries some time after they expire, and serves them until then.
  const oldest = store.clock() - wordsLifetime(store);
  const searches = new Map(
    stored.flat().flatMap(({ value }) => value && value.time > oldest ? [...value.searches] : []),
  );
  return matches.map(({ record }) => {
    const search = record.seq > (erasure.value?.seq ?? 0) && searches.get(record.seq);
    return search ? { ...record, search } : record;
  });
}

export async function read(store: Store, site: string, query: AuditQuery): Promise<AuditPage> {
  const { matches, next } = await findMatches(store, site, query);
  const records = await withWords(store, site, matches);
  return next === undefined ? { records } : { records, next_cursor: String(next) };
}
