import Big from "big.js";
import { DAY } from "../../shared/clock.ts";
import type { OrderFacts, Verdict } from "../../shared/orders.ts";
import { type Books, eventsOf, type MandateEvent } from "../mandates/events.ts";
import { CANNOT_JUDGE, judgeOrder, type Usage } from "./guardrails.ts";

/** As many as fit one KV value. An order past it is rejected. */
export const MAX_HOLDS = 300;

/** So that the ledger of a site that has left does not stay for ever. */
const IDLE_LIFETIME = 90 * DAY;

/** One mandate's claim on the daily amount. It holds nothing about the shopper. */
export interface Hold {
  reference: string;
  /**
   * `intent`: the shop is being asked to order, and the outcome is not yet known. `cancelled` counts
   * for nothing, and is watched because a gateway's late word can still make it paid.
   */
  state: "intent" | "waiting" | "unpaid" | "paid" | "cancelled";
  total: string;
  at: number;
}

/** A change to a hold, and what the audit log is to say of it. Without `to`, the hold is freed. */
export interface Move {
  from: Hold;
  to?: Hold;
  event: MandateEvent;
}

type Change<T> = (holds: Hold[]) => { next?: Hold[]; events?: MandateEvent[]; result: T };

interface Stored {
  format: 1;
  holds: Hold[];
}

function isOpen({ state }: Hold): boolean {
  return state !== "paid" && state !== "cancelled";
}

function isUnchanged(earlier: Hold, now: Hold): boolean {
  return earlier.reference === now.reference && earlier.state === now.state &&
    earlier.at === now.at;
}

/**
 * A site's orders of the last day, and its older open ones. They are one KV value, so judging an
 * order and claiming its amount is one atomic step, on any number of instances.
 */
export function ledgerOf(books: Books, siteKey: string) {
  const { kv, clock } = books;
  const key = ["orders", siteKey, "ledger"];
  const isRecent = (hold: Hold) => clock() - hold.at < DAY;
  const current = (stored: Stored | null) =>
    (stored?.holds ?? []).filter((hold) => isOpen(hold) || isRecent(hold));

  async function holds(): Promise<Hold[]> {
    return current((await kv.get<Stored>(key)).value);
  }

  function usageOf(holds: Hold[]): Usage {
    // What may yet become an order counts however long it has waited.
    const counted = holds.filter((hold) =>
      hold.state !== "cancelled" && (hold.state !== "unpaid" || isRecent(hold))
    );
    return {
      spent: counted.reduce((sum, { total }) => sum.plus(total), new Big(0)).toFixed(),
      open_orders: holds.filter(isOpen).length,
    };
  }

  /** Applies `change`, again if another writer gets in first. Without `next` it writes nothing. */
  async function update<T>(change: Change<T>): Promise<T> {
    while (true) {
      const entry = await kv.get<Stored>(key);
      const { next, events = [], result } = change(current(entry.value));
      if (!next) return result;
      const commit = kv.atomic().check(entry)
        .set(key, { format: 1, holds: next } satisfies Stored, { expireIn: IDLE_LIFETIME });
      if (await eventsOf(books, siteKey).commitWith(commit, events)) return result;
    }
  }

  /** Judges an order, and claims its amount if `admits` the verdict. */
  function claim(
    reference: string,
    order: OrderFacts,
    guardrails: unknown,
    admits: (verdict: Verdict) => boolean,
  ): Promise<{ verdict: Verdict; hold?: Hold }> {
    return update<{ verdict: Verdict; hold?: Hold }>((holds) => {
      const own = holds.find((hold) => hold.reference === reference);
      const isFull = holds.length >= MAX_HOLDS;
      const others = holds.filter((hold) =>
        hold !== own && !(isFull && hold.state === "cancelled")
      );
      const verdict = others.length < MAX_HOLDS
        ? judgeOrder(guardrails, order, usageOf(others))
        : CANNOT_JUDGE;
      if (!admits(verdict)) return { result: { verdict } };
      if (own?.state === "unpaid" || own?.state === "paid") {
        return { result: { verdict, hold: own } };
      }
      // An earlier try at a higher price may still be on its way to the shop.
      const total = own && new Big(own.total).gt(order.total) ? own.total : order.total;
      const hold: Hold = { reference, state: "intent", total, at: clock() };
      return { next: [...others, hold], result: { verdict, hold } };
    });
  }

  /**
   * A hold that has changed since `from` was read is left alone: the news about it may be older than
   * that change, or be the same news, brought by a call, a round and a nudge at once.
   */
  function move(moves: Move[]): Promise<void> {
    return update((holds) => {
      const due = moves.filter(({ from }) => holds.some((hold) => isUnchanged(from, hold)));
      if (due.length === 0) return { result: undefined };
      const next = holds.flatMap((hold) => {
        const found = due.find(({ from }) => from.reference === hold.reference);
        return found ? found.to ?? [] : hold;
      });
      return { next, events: due.map(({ event }) => event), result: undefined };
    });
  }

  return { holds, usage: async () => usageOf(await holds()), claim, move };
}
