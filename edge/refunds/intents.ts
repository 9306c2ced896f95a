import type { RefundState, Repayment } from "../../shared/after-sale.ts";
import { DAY, MINUTE } from "../../shared/clock.ts";
import { type Books, type Event, recordEvent } from "../orders/settle.ts";

/** Longer than the edge answers for any mandate. */
const REMEMBERED = 60 * DAY;
/** How long one instance has to record an outcome before another may. */
const TURN = MINUTE;

const CODES: Record<Repayment, string> = {
  gateway: "refund_made",
  manual: "refund_to_pay_by_hand",
  unconfirmed: "refund_unconfirmed",
};

/** `at` is when the request was last sent to the shop. */
export type Intent = { format: 1; reference: string; at: number };
type Outcome = { format: 1; claimedAt: number; recorded: boolean };

/** A site's refund requests whose end is not yet in the audit log. They hold only references. */
export function intentsOf({ kv, audit, clock }: Books, siteKey: string) {
  const intentKey = (...reference: string[]) => ["refunds", siteKey, "intents", ...reference];
  const outcomeKey = (...name: string[]) => ["refunds", siteKey, "outcomes", ...name];
  const kept = { expireIn: REMEMBERED };

  /** Whether the edge has sent this request to the shop before. */
  async function isKnown(reference: string): Promise<boolean> {
    const entries = await kv.getMany([intentKey(reference), outcomeKey(reference)]);
    return entries.some(({ value }) => value !== null);
  }

  async function open(reference: string): Promise<void> {
    await kv.set(
      intentKey(reference),
      { format: 1, reference, at: clock() } satisfies Intent,
      kept,
    );
  }

  /** Calls, rounds and nudges all bring the same news, and one records it. Says whether one has. */
  async function recordOnce(key: Deno.KvKey, event: Event): Promise<boolean> {
    const entry = await kv.get<Outcome>(key);
    if (entry.value?.recorded) return true;
    if (entry.value && clock() - entry.value.claimedAt < TURN) return false;
    const claim: Outcome = { format: 1, claimedAt: clock(), recorded: false };
    if (!(await kv.atomic().check(entry).set(key, claim, kept).commit()).ok) return false;
    await recordEvent(audit, siteKey, { skill: "request_refund", ...event });
    await kv.set(key, { ...claim, recorded: true }, kept);
    return true;
  }

  /** Records each of a request's failures at the gateway, and then its end. */
  async function settle(reference: string, news: RefundState): Promise<void> {
    if (!("failures" in news)) return;
    for (let n = 1; n <= news.failures; n++) {
      const failure = { reference, outcome: "error", code: "refund_failed" } as const;
      if (!await recordOnce(outcomeKey(reference, `failure ${n}`), failure)) return;
    }
    if (news.state === "waiting") return;
    const end = news.state === "closed"
      ? { outcome: "refused", code: news.code } as const
      : { outcome: "ok", code: CODES[news.repayment] } as const;
    if (await recordOnce(outcomeKey(reference), { reference, ...end })) {
      await kv.delete(intentKey(reference));
    }
  }

  /** Gives up on a request that never reached the shop, unless it has since been sent again. */
  async function abandon(entry: Deno.KvEntry<Intent>): Promise<void> {
    if (!(await kv.atomic().check(entry).delete(entry.key).commit()).ok) return;
    const event = { skill: "request_refund", outcome: "refused", code: "not_received" } as const;
    await recordEvent(audit, siteKey, { ...event, reference: entry.value.reference });
  }

  const all = () => Array.fromAsync(kv.list<Intent>({ prefix: intentKey() }, { limit: 1000 }));
  return { isKnown, open, settle, abandon, all };
}
