import type { AuditHead, AuditHeadStatus } from "../../shared/audit.ts";
import { headWithin } from "./batch.ts";
import { type Checkpoint, genesis, signatureChecker } from "./chain.ts";
import { batchAt, keysOf, type Store, type Tip } from "./store.ts";

export async function head({ kv }: Store, site: string): Promise<AuditHead | undefined> {
  const { value: tip } = await kv.get<Tip>(keysOf(site).tip);
  return tip ? { seq: tip.seq, hash: tip.hash } : undefined;
}

/** Whether a head seen earlier is still part of the log. Reads one batch, not the whole chain. */
export async function confirms(
  store: Store,
  site: string,
  seen: AuditHead,
): Promise<AuditHeadStatus> {
  const compare = ({ seq, hash }: AuditHead) =>
    seq === seen.seq && hash === seen.hash ? "intact" : "rewritten";
  if (seen.seq === 0) return compare(genesis(site));

  const keys = keysOf(site);
  // The batch comes first: if it is pruned in between, the checkpoint then says so.
  const batch = await batchAt(store.kv, site, seen.seq);
  const [{ value: tip }, { value: checkpoint }] = await store.kv.getMany<[Tip, Checkpoint]>([
    keys.tip,
    keys.checkpoint,
  ]);
  if (!tip || tip.seq < seen.seq) return "rewritten";
  if (tip.seq === seen.seq && compare(tip) === "rewritten") return "rewritten";
  if (batch) return compare(headWithin(batch, seen.seq));
  if (!checkpoint || checkpoint.site !== site) return "rewritten";
  if (!signatureChecker(await store.keyring.jwks({ fresh: true }))(checkpoint)) return "rewritten";
  return checkpoint.seq > seen.seq ? "pruned" : compare(checkpoint);
}
