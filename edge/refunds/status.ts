import { z } from "zod";
import type { RefundRequest, Repayment } from "../../shared/after-sale.ts";
import { SECOND } from "../../shared/clock.ts";
import { type CurrencyFormat, Money, toMoney } from "../../shared/money.ts";
import { plainName } from "../text/plain.ts";

/** A refund request as an agent sees it. Only `refunded` says that money has moved. */
export const RefundStatus = z.object({
  id: z.string(),
  status: z.enum(["awaiting_approval", "approved", "refunded", "declined"]),
  amount: Money,
  note: z.string(),
});
export type RefundStatus = z.infer<typeof RefundStatus>;

const NOTES: Record<Repayment, string> = {
  gateway: "The money was sent back the way it was paid. It can take some days to arrive.",
  manual: "The shop has agreed, and must pay it back by hand. Whatever the order's status, this " +
    "does not say that money has been sent.",
  unconfirmed: "The shop has agreed, and must check whether the money was sent. Do not ask again.",
};

const IN_DOUBT = "An attempt to send the money failed, and it may have been sent all the same. " +
  "The shop must check. Do not ask again.";

/** Why a request has ended without a refund. */
export function explainClosed({ message, failures }: RefundRequest & { state: "closed" }): string {
  return plainName(message) + (failures > 0 ? ` ${IN_DOUBT}` : "");
}

export function presentRefund(request: RefundRequest, currency: CurrencyFormat): RefundStatus {
  const known = { id: request.id, amount: toMoney(request.amount, currency) };
  switch (request.state) {
    case "waiting": {
      const lapse = new Date(request.lapses_at * SECOND).toISOString();
      const money = request.failures > 0 ? IN_DOUBT : "No money has moved for this request.";
      const note = `${money} It lapses at ${lapse} unless the owner approves it.`;
      return { ...known, status: "awaiting_approval", note };
    }
    case "refunded": {
      const status = request.repayment === "gateway" ? "refunded" : "approved";
      return { ...known, status, note: NOTES[request.repayment] };
    }
    case "closed":
      return { ...known, status: "declined", note: explainClosed(request) };
  }
}
