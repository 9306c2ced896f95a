import { noteRefusal } from "../mandates/outcome.ts";
import { RefundArguments, requestRefund } from "../refunds/request.ts";
import { explainClosed, presentRefund, RefundStatus } from "../refunds/status.ts";
import { defineSkill, MOVES_MONEY, SkillError } from "./skill.ts";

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

  run: (request, context) =>
    requestRefund(request, context)
      .then(({ refund, currency }) => {
        if (refund.state === "closed") throw new SkillError(refund.code, explainClosed(refund));
        if (refund.state === "waiting") context.notes.outcome = "pending";
        return presentRefund(refund, currency);
      })
      .catch((error) => noteRefusal(context.notes, error)),
});
