import type { AuditSearch, TopSearches } from "../../shared/audit.ts";
import { DAY } from "../../shared/clock.ts";
import { type Counter, countIn, ranked } from "./counts.ts";
import { type Erasure, keysOf, recentDays, type Store, type Tip, wordsLifetime } from "./store.ts";
import { sweep } from "./sweep.ts";

// Two full lists, at two bytes a character, still fit one KV value.
const KEPT_A_DAY = 150;
const MAX_CHARACTERS = 80;
const SHOWN = 20;

type DaySearches = { v: 1; frequent: Counter[]; unanswered: Counter[] };

const countedAs = ({ words }: AuditSearch) =>
  words.toLowerCase().slice(0, MAX_CHARACTERS).toWellFormed();

const daysWithWords = (store: Store, atMost = Infinity) =>
  recentDays(store, Math.min(atMost, wordsLifetime(store) / DAY));

/** Counts searches, by record number, into their day. False if the day changed meanwhile. */
export async function addSearches(
  store: Store,
  site: string,
  day: string,
  searches: [number, AuditSearch][],
): Promise<boolean> {
  const keys = keysOf(site);
  const [erasure, stored] = await store.kv.getMany<[Erasure, DaySearches]>([
    keys.erasure,
    keys.searches(day),
  ]);
  // These may have been waiting in memory while another instance erased them.
  const kept = searches.filter(([seq]) => seq > (erasure.value?.seq ?? 0)).map(([, item]) => item);
  const expireIn = Date.parse(day) + wordsLifetime(store) - store.clock();
  if (!kept.length || expireIn <= 0) return true;
  const add = (counters: Counter[] | undefined, items: AuditSearch[]) =>
    countIn(counters ?? [], items.map(countedAs), KEPT_A_DAY);
  const sum: DaySearches = {
    v: 1,
    frequent: add(stored.value?.frequent, kept),
    unanswered: add(stored.value?.unanswered, kept.filter(({ found }) => found === 0)),
  };
  const commit = store.kv.atomic().check(erasure, stored).set(stored.key, sum, { expireIn });
  return (await commit.commit()).ok;
}

export async function topSearches(store: Store, site: string, days: number): Promise<TopSearches> {
  const keys = keysOf(site);
  const [since] = daysWithWords(store, days);
  if (!since) return { frequent: [], unanswered: [] };
  const range = { prefix: keys.searches(), start: keys.searches(since) };
  const stored = await Array.fromAsync(store.kv.list<DaySearches>(range));
  const top = (list: keyof TopSearches) =>
    ranked(stored.flatMap(({ value }) => value[list])).slice(0, SHOWN)
      .map(({ name, count }) => ({ words: name, count }));
  return { frequent: top("frequent"), unanswered: top("unanswered") };
}

/** The mark hides the words at once, so an interrupted erasure shows nothing; prune finishes it. */
export async function eraseSearches(store: Store, site: string): Promise<void> {
  const { kv } = store;
  const keys = keysOf(site);
  while (true) {
    const [tip, earlier] = await kv.getMany<[Tip, Erasure]>([keys.tip, keys.erasure]);
    if (!tip.value) return;
    const erasure: Erasure = { v: 1, seq: tip.value.seq };
    const commit = kv.atomic().check(earlier).set(keys.erasure, erasure);
    for (const day of daysWithWords(store)) commit.delete(keys.searches(day));
    if (!(await commit.commit()).ok) continue;
    const words = { prefix: keys.words(), end: keys.words(erasure.seq + 1) };
    for (const range of [{ prefix: keys.searches() }, words]) while (await sweep(kv, range));
    return;
  }
}
