import type { Clock } from "../../shared/clock.ts";
import type { MandateState } from "../../shared/orders.ts";
import type { AuditEntry, AuditLog } from "../audit/mod.ts";
import { type Hold, isUnchanged, ledgerOf } from "./ledger.ts";

export interface Books {
  kv: Deno.Kv;
  audit: AuditLog;
  clock: Clock;
}

export type Event = Pick<AuditEntry, "outcome" | "code" | "rules"> & {
  reference: string;
  skill?: string;
};

/** Records something that happened to a mandate outside an agent's call, or in the middle of one. */
export function recordEvent(audit: AuditLog, siteKey: string, event: Event): Promise<void> {
  const [agent = ""] = event.reference.split("/");
  const entry = { skill: "place_order", protocol: "shop", caller: agent, durationMs: 0 };
  return audit.record(siteKey, { ...entry, arguments: null, ...event });
}

/** What the shop's word means for a hold. Undefined where it changes nothing. */
function consequence(hold: Hold, news: MandateState): { to?: Hold; event: Event } | undefined {
  const { reference } = hold;
  if (news.state === "closed") return { event: { outcome: "refused", code: news.code, reference } };
  if (news.state === "waiting" && hold.state === "intent") {
    const to: Hold = { ...hold, state: "waiting", total: news.total };
    return { to, event: { outcome: "pending", code: "awaiting_approval", reference } };
  }
  if (news.state !== "ordered" || news.order.standing === hold.state) return undefined;

  const { standing, id } = news.order;
  const isNew = hold.state === "intent" || hold.state === "waiting";
  const code = isNew && standing !== "cancelled" ? "order_placed" : `order_${standing}`;
  return {
    to: { ...hold, state: standing, total: news.total },
    event: { outcome: "ok", code, reference: `${reference} #${id}` },
  };
}

/** Brings holds into line with what the shop says of each. They must be read before it is asked. */
export async function settle(
  books: Books,
  siteKey: string,
  holds: Hold[],
  news: MandateState[],
): Promise<void> {
  const due = holds.flatMap((from, n) => {
    const result = news[n] && consequence(from, news[n]);
    return result ? { from, ...result } : [];
  });
  if (due.length === 0) return;
  // A call, a round and a nudge can all bring the same news.
  const ledger = ledgerOf(books, siteKey);
  const present = await ledger.holds();
  const moves = due.filter(({ from }) => present.some((hold) => isUnchanged(from, hold)));
  // The log comes first: after a crash or a tie an event may be recorded twice, but is never missed.
  await Promise.all(moves.map(({ event }) => recordEvent(books.audit, siteKey, event)));
  await ledger.move(moves);
}
