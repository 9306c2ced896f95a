import type { MandateState } from "../../shared/orders.ts";
import type { Books } from "../mandates/events.ts";
import { type Hold, ledgerOf, type Move } from "./ledger.ts";

/** What the shop's word means for a hold. Undefined where it changes nothing. */
function consequence(from: Hold, news: MandateState): Move | undefined {
  const about = { skill: "place_order", reference: from.reference } as const;
  if (news.state === "closed") {
    return { from, event: { ...about, outcome: "refused", code: news.code } };
  }
  if (news.state === "waiting" && from.state === "intent") {
    const to: Hold = { ...from, state: "waiting", total: news.total };
    return { from, to, event: { ...about, outcome: "pending", code: "awaiting_approval" } };
  }
  if (news.state !== "ordered" || news.order.standing === from.state) return undefined;

  const { standing, id } = news.order;
  const isNew = from.state === "intent" || from.state === "waiting";
  const code = isNew && standing !== "cancelled" ? "order_placed" : `order_${standing}`;
  return {
    from,
    to: { ...from, state: standing, total: news.total },
    event: { ...about, outcome: "ok", code, reference: `${from.reference} #${id}` },
  };
}

/** Brings holds into line with what the shop says of each. They must be read before it is asked. */
export async function settle(
  books: Books,
  siteKey: string,
  holds: Hold[],
  news: MandateState[],
): Promise<void> {
  const moves = holds.flatMap((hold, n) => (news[n] && consequence(hold, news[n])) ?? []);
  if (moves.length > 0) await ledgerOf(books, siteKey).move(moves);
}
