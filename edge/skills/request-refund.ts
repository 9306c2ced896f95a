import { RefundArguments, requestRefund } from "../refunds/request.ts";
import { explainClosed, presentRefund, RefundStatus } from "../refunds/status.ts";
import { defineSkill, MOVES_MONEY, SkillError } from "./skill.ts";

const FAULTS = ["outcome_unknown", "shop_unreachable"];

export const requestRefundSkill = defineSkill({
  id: "request_refund",
  title: "Request a refund",
  description: "Ask for a refund under a trusted agent's mandate, with the shopper's sign-in or " +
    "an order_token. Only the status refunded means that money has moved. Follow it in order_status.",
  annotations: MOVES_MONEY,
  backing: "shop",
  offByDefault: true,
  input: RefundArguments,
  output: RefundStatus,

  async run(request, context) {
    const { notes } = context;
    const { refund, currency } = await requestRefund(request, context).catch((error) => {
      if (error instanceof SkillError && !FAULTS.includes(error.code)) notes.outcome = "refused";
      throw error;
    });
    if (refund.state === "closed") {
      notes.outcome = "refused";
      throw new SkillError(refund.code, explainClosed(refund));
    }
    if (refund.state === "waiting") notes.outcome = "pending";
    return presentRefund(refund, currency);
  },
});
