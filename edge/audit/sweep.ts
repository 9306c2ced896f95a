/** Entries read and deleted in one step: inside KV's limits on a commit, and little to hold. */
const STEP = 250;

/** The first entries of a range, for as long as `isDue` holds, and whether more may follow. */
export async function dueEntries<T>(
  kv: Deno.Kv,
  range: Deno.KvListSelector,
  isDue: (entry: Deno.KvEntry<T>) => boolean = () => true,
) {
  const entries: Deno.KvEntry<T>[] = [];
  for await (const entry of kv.list<T>(range, { limit: STEP, batchSize: STEP / 2 })) {
    if (!isDue(entry)) break;
    entries.push(entry);
  }
  return { entries, more: entries.length === STEP };
}

export function deleting(kv: Deno.Kv, entries: { key: Deno.KvKey }[]): Deno.AtomicOperation {
  return entries.reduce((commit, { key }) => commit.delete(key), kv.atomic());
}

/** Deletes one step's worth of due entries, and says whether more may follow. */
export async function sweep<T>(
  kv: Deno.Kv,
  range: Deno.KvListSelector,
  isDue?: (entry: Deno.KvEntry<T>) => boolean,
): Promise<boolean> {
  const { entries, more } = await dueEntries(kv, range, isDue);
  if (entries.length) await deleting(kv, entries).commit();
  return more;
}
