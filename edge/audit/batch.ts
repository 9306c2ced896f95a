import type { AuditHead, AuditRecord, AuditSearch } from "../../shared/audit.ts";
import { canonicalJson } from "../../shared/signing.ts";
import { extend, genesis, signStatement } from "./chain.ts";
import type { Draft } from "./entry.ts";
import { type Batch, keysOf, type Store, type Tip, type Words, wordsLifetime } from "./store.ts";
import { tallyAfter } from "./totals.ts";

// A KV value holds 64 KiB, and a character can take two bytes. The second limit bounds the words.
export const MAX_CHARACTERS = 31_000;
export const MAX_RECORDS = 128;

type Prepared = { count: number; tip: Tip; batch: Batch; words: Words };

/** Chains and signs as many of `drafts`, from the first on, as one batch can hold. */
export async function prepareBatch(
  { keyring }: Store,
  site: string,
  tip: Tip | null,
  drafts: Draft[],
  madeAt: number,
): Promise<Prepared> {
  const signer = await keyring.signer();
  // Instances' clocks differ, and reading and pruning rely on time never running backwards.
  const time = Math.max(madeAt, tip?.time ?? 0);
  const isoTime = new Date(time).toISOString();
  const after = tip ? { seq: tip.seq, hash: tip.hash } : genesis(site);
  const lines: string[] = [];
  const searches = new Map<number, AuditSearch>();
  let head: AuditHead = after;
  let characters = 0;
  for (const { fields, search } of drafts.slice(0, MAX_RECORDS)) {
    const line = canonicalJson({ seq: head.seq + 1, time: isoTime, ...fields });
    characters += line.length + 1;
    if (characters > MAX_CHARACTERS) break;
    lines.push(line);
    head = extend(head, line);
    if (search) searches.set(head.seq, search);
  }
  const tally = tallyAfter(tip, drafts.slice(0, lines.length), time);
  const seal = await signStatement(signer, site, { type: "seal", ...head });
  return {
    count: lines.length,
    tip: { v: 1, ...head, time, tally },
    batch: { v: 1, id: crypto.randomUUID(), time, after, lines: lines.join("\n"), seal },
    words: { v: 1, time, searches },
  };
}

/** Makes `commit` store a batch that follows `previous`. The caller checks and sets the tip. */
export function addBatch(
  commit: Deno.AtomicOperation,
  store: Store,
  site: string,
  previous: Tip | null,
  { tip, batch, words }: Prepared,
): void {
  const keys = keysOf(site);
  const first = batch.after.seq + 1;
  commit.set(keys.batch(first), batch);
  if (words.searches.size) commit.set(keys.words(first), words, { expireIn: wordsLifetime(store) });
  const earlier = previous?.tally;
  if (earlier && earlier.day !== tip.tally.day) commit.set(keys.tally(earlier.day), earlier);
}

/** The head after record `seq` of a batch, worked out from the records themselves. */
export function headWithin({ after, lines }: Batch, seq: number): AuditHead {
  return lines.split("\n").slice(0, seq - after.seq).reduce(extend, after);
}

export function recordsOf({ lines }: Batch, isWanted = (_line: string) => true): AuditRecord[] {
  return lines.split("\n").filter(isWanted).map((line) => JSON.parse(line));
}
