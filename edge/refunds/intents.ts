import type { RefundRequest, RefundState, Repayment } from "../../shared/after-sale.ts";
import { DAY } from "../../shared/clock.ts";
import { type Books, eventsOf, type MandateEvent } from "../mandates/events.ts";

/** Longer than the edge answers for any mandate. */
const KEPT = { expireIn: 60 * DAY };
/** As many as the shop is asked about at once. */
const MAX_LISTED = 1000;

const skill = "request_refund";

const CODES: Record<Repayment, string> = {
  gateway: "refund_made",
  manual: "refund_to_pay_by_hand",
  unconfirmed: "refund_unconfirmed",
};

/** `at` is when the request was last sent to the shop. */
type Intent = { format: 1; reference: string; at: number };
/** How much of a request's story the audit log has been told. */
type Told = { format: 1; failures: number; ended: boolean };

const NOTHING_TOLD: Told = { format: 1, failures: 0, ended: false };

/** What is new in the shop's word: each failure at the gateway, and then the request's end. */
function untold(reference: string, told: Told, news: RefundRequest): MandateEvent[] {
  const events: MandateEvent[] = [];
  for (let n = told.failures + 1; n <= news.failures; n++) {
    const attempt = `${reference} attempt ${n}`;
    events.push({ skill, reference: attempt, outcome: "error", code: "refund_failed" });
  }
  if (news.state === "closed") {
    events.push({ skill, reference, outcome: "refused", code: news.code });
  } else if (news.state === "refunded") {
    events.push({ skill, reference, outcome: "ok", code: CODES[news.repayment] });
  }
  return events;
}

/** A site's refund requests whose end is not yet in the audit log. They hold only references. */
export function intentsOf(books: Books, siteKey: string) {
  const { kv, clock } = books;
  const { commitWith } = eventsOf(books, siteKey);
  const intentKey = (...reference: string[]) => ["refunds", siteKey, "intents", ...reference];
  const toldKey = (reference: string) => ["refunds", siteKey, "told", reference];

  /** Whether the edge has sent this request to the shop before. */
  async function isKnown(reference: string): Promise<boolean> {
    const entries = await kv.getMany([intentKey(reference), toldKey(reference)]);
    return entries.some(({ value }) => value !== null);
  }

  async function open(reference: string): Promise<void> {
    const intent: Intent = { format: 1, reference, at: clock() };
    await kv.set(intentKey(reference), intent, KEPT);
  }

  /** Calls, rounds and nudges all bring the same news, and only the first to commit records it. */
  async function settle(reference: string, news: RefundState): Promise<void> {
    if (!("failures" in news)) return;
    const entry = await kv.get<Told>(toldKey(reference));
    const told = entry.value ?? NOTHING_TOLD;
    if (told.ended) return await kv.delete(intentKey(reference));
    const events = untold(reference, told, news);
    if (events.length === 0) return;
    const next: Told = { format: 1, failures: news.failures, ended: news.state !== "waiting" };
    const commit = kv.atomic().check(entry).set(entry.key, next, KEPT);
    if (next.ended) commit.delete(intentKey(reference));
    if (!await commitWith(commit, events)) await settle(reference, news);
  }

  /** Gives up on a request that never reached the shop, unless it has since been sent again. */
  async function abandon(entry: Deno.KvEntry<Intent>): Promise<void> {
    await commitWith(kv.atomic().check(entry).delete(entry.key), [
      { skill, reference: entry.value.reference, outcome: "refused", code: "not_received" },
    ]);
  }

  function all(): Promise<Deno.KvEntry<Intent>[]> {
    return Array.fromAsync(kv.list<Intent>({ prefix: intentKey() }, { limit: MAX_LISTED }));
  }

  return { isKnown, open, settle, abandon, all };
}
