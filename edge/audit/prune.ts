import { DAY } from "../../shared/clock.ts";
import { headWithin, recordsOf } from "./batch.ts";
import { type Checkpoint, signatureChecker, signStatement } from "./chain.ts";
import { AuditError } from "./errors.ts";
import {
  type Batch,
  dayOf,
  type Erasure,
  keysOf,
  type Store,
  type Tip,
  type Words,
  wordsLifetime,
} from "./store.ts";
import { deleting, dueEntries, sweep } from "./sweep.ts";

const MAX_STEPS = 40;

/** A checkpoint vouches for what it replaces, so it must not rest on a forged age or seal. */
async function assertPrunable(store: Store, site: string, batch: Batch, cutoff: number) {
  const { seal } = batch;
  const isSigned = signatureChecker(await store.keyring.jwks({ fresh: true }));
  const isGenuine = seal.site === site && isSigned(seal) &&
    headWithin(batch, seal.seq).hash === seal.hash;
  if (isGenuine && recordsOf(batch).every(({ time }) => Date.parse(time) < cutoff)) return;
  throw new AuditError(
    "audit_damaged",
    `Cannot prune the log of site ${site}: the batch that ends at record ${seal.seq} was altered`,
  );
}

/** Replaces the oldest batches with a checkpoint in one commit. True if more may be due. */
async function pruneBatches(store: Store, site: string, cutoff: number): Promise<boolean> {
  const { kv, keyring } = store;
  const keys = keysOf(site);
  const earlier = await kv.get<Checkpoint>(keys.checkpoint);
  const { entries, more } = await dueEntries<Batch>(
    kv,
    { prefix: keys.batch() },
    ({ value }) => value.time < cutoff,
  );
  const last = entries.at(-1)?.value;
  if (!last) return false;
  await assertPrunable(store, site, last, cutoff);
  const checkpoint = await signStatement(await keyring.signer(), site, {
    type: "checkpoint",
    seq: last.seal.seq,
    hash: last.seal.hash,
    before: new Date(cutoff).toISOString(),
  });
  const commit = deleting(kv, entries).check(earlier).set(keys.checkpoint, checkpoint);
  return !(await commit.commit()).ok || more;
}

/** The last day's totals, which name callers, are in the tip. True if it changed meanwhile. */
async function pruneTip({ kv }: Store, site: string, cutoff: number): Promise<boolean> {
  const entry = await kv.get<Tip>(keysOf(site).tip);
  const tally = entry.value?.tally;
  if (!(tally?.calls ?? tally?.steps) || tally.day >= dayOf(cutoff)) return false;
  const tip = { ...entry.value, tally: { ...tally, calls: undefined, steps: undefined } };
  return !(await kv.atomic().check(entry).set(entry.key, tip).commit()).ok;
}

/** Drops what is past retention. If `done` is false, a later call carries on where this stopped. */
export async function prune(store: Store, site: string): Promise<{ done: boolean }> {
  const { kv, clock, retentionDays } = store;
  const keys = keysOf(site);
  const cutoff = clock() - retentionDays * DAY;
  const wordsCutoff = clock() - wordsLifetime(store);
  const erased = (await kv.get<Erasure>(keys.erasure)).value?.seq ?? 0;
  const wordsAreDue = ({ key, value }: Deno.KvEntry<Words>) =>
    value.time <= wordsCutoff || Number(key.at(-1)) <= erased;
  const jobs = [
    // Words expire by themselves, but an erasure can be interrupted, and retention shortened.
    () => sweep(kv, { prefix: keys.words() }, wordsAreDue),
    () => sweep(kv, { prefix: keys.searches(), end: keys.searches(dayOf(wordsCutoff + DAY)) }),
    () => pruneBatches(store, site, cutoff),
    () => pruneTip(store, site, cutoff),
    () => sweep(kv, { prefix: keys.tally(), end: keys.tally(dayOf(cutoff)) }),
    () => sweep(kv, { prefix: keys.limited(), end: keys.limited(dayOf(cutoff)) }),
  ];
  let steps = 0;
  for (const job of jobs) {
    while (await job()) if (++steps === MAX_STEPS) return { done: false };
  }
  return { done: true };
}
