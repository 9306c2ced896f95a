import { SHOP_PROTOCOL } from "../../shared/audit.ts";
import { type Clock, DAY, MINUTE } from "../../shared/clock.ts";
import type { AuditEntry, AuditLog } from "../audit/mod.ts";

/** How long one instance has to record an event before another takes it over. */
export const TURN = MINUTE;
/** So that the events of a site that has left do not stay for ever. */
const KEPT = { expireIn: 90 * DAY };

export interface Books {
  kv: Deno.Kv;
  audit: AuditLog;
  clock: Clock;
}

/** Something that happened to a mandate outside an agent's call, or in the middle of one. */
export type MandateEvent = Pick<AuditEntry, "outcome" | "rules"> & {
  skill: "place_order" | "request_refund";
  code: string;
  reference: string;
};

/** An event that has happened, and may not yet be in the audit log. */
type Owed = { format: 1; event: MandateEvent; since: number; claimedAt: number };

/** A site's mandate events, on their way to its audit log. */
export function eventsOf({ kv, audit, clock }: Books, siteKey: string) {
  const prefix = ["mandate-events", siteKey];

  function record(event: MandateEvent): Promise<void> {
    const [caller = ""] = event.reference.split("/");
    const blank = { protocol: SHOP_PROTOCOL, caller, durationMs: 0, arguments: null };
    return audit.record(siteKey, { ...blank, ...event });
  }

  async function deliver(key: Deno.KvKey, { event }: Owed): Promise<void> {
    await record(event);
    await kv.delete(key);
  }

  /**
   * Commits a change of state, and records its events exactly once. They are stored in that same
   * commit, so a writer that loses a tie has none, and one that dies leaves them for `recover`.
   */
  async function commitWith(commit: Deno.AtomicOperation, events: MandateEvent[]) {
    const now = clock();
    const batch = crypto.randomUUID();
    const entries = events.map((event, n) => ({
      key: [...prefix, now, batch, n],
      value: { format: 1, event, since: now, claimedAt: now } satisfies Owed,
    }));
    for (const { key, value } of entries) commit.set(key, value, KEPT);
    const { ok } = await commit.commit();
    if (ok) await Promise.all(entries.map(({ key, value }) => deliver(key, value)));
    return ok;
  }

  async function isRecorded({ event, since }: Owed): Promise<boolean> {
    const { skill, outcome, code, reference } = event;
    const query = { skill, outcome, from: new Date(since).toISOString(), limit: 200 };
    let cursor: string | undefined;
    do {
      const { records, next_cursor } = await audit.read(siteKey, { ...query, cursor });
      const found = records.some((record) =>
        record.protocol === SHOP_PROTOCOL && record.code === code && record.reference === reference
      );
      if (found) return true;
      cursor = next_cursor;
    } while (cursor);
    return false;
  }

  /** Finishes for instances that stopped, whether before they recorded an event or just after. */
  async function recover(): Promise<void> {
    for await (const entry of kv.list<Owed>({ prefix })) {
      const { key, value } = entry;
      if (clock() - value.claimedAt < TURN) continue;
      const claim = kv.atomic().check(entry).set(key, { ...value, claimedAt: clock() }, KEPT);
      if (!(await claim.commit()).ok) continue;
      await (await isRecorded(value) ? kv.delete(key) : deliver(key, value));
    }
  }

  return { record, commitWith, recover };
}
