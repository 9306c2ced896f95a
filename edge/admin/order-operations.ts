import { z } from "zod";
import { Mandate } from "../../shared/mandate.ts";
import { CurrencyFormat } from "../../shared/money.ts";
import { type DryRun, OrderFacts } from "../../shared/orders.ts";
import { eventsOf } from "../mandates/events.ts";
import { referenceOf, requireCover } from "../mandates/verify.ts";
import { describeRules, judgeOrder, rulesWith } from "../orders/guardrails.ts";
import { ledgerOf } from "../orders/ledger.ts";
import { tendOrders } from "../orders/upkeep.ts";
import { parseOrRefuse, Refusal } from "../refusal.ts";
import { SkillError } from "../skills/skill.ts";
import type { AdminOperation } from "./operation.ts";

const Trial = z.object({ facts: OrderFacts, guardrails: z.unknown() });

const Approval = Trial.extend({
  mandate: Mandate,
  currency: CurrencyFormat,
  /** The rules that the owner was shown, and so overrules. */
  reasons: z.array(z.string()),
});

export const orderOperations: Record<string, AdminOperation> = {
  async "orders/dry-run"(edge, { key }, body): Promise<DryRun> {
    const { facts, guardrails } = parseOrRefuse(Trial, body);
    const usage = await ledgerOf(edge, key).usage();
    return { ...judgeOrder(guardrails, facts, usage), ...usage };
  },

  /** The plugin brings today's price, and itself makes the order if nothing stands in the way. */
  async "orders/approve"(edge, { key }, body) {
    const { facts, guardrails, mandate, currency, reasons } = parseOrRefuse(Approval, body);
    try {
      requireCover(mandate.signed, facts.total, currency);
    } catch (error) {
      throw error instanceof SkillError ? new Refusal(409, error.code, error.message) : error;
    }
    const reference = referenceOf(mandate.signed);
    const { verdict, hold } = await ledgerOf(edge, key).claim(
      reference,
      facts,
      guardrails,
      (verdict) =>
        verdict.outcome !== "reject" &&
        rulesWith("ask", verdict).every((rule) => reasons.includes(rule)),
    );
    await eventsOf(edge, key).record({
      skill: "place_order",
      outcome: hold ? "intent" : "refused",
      code: hold ? "approved" : "approval_stopped",
      rules: describeRules(verdict),
      reference,
    });
    return {
      admitted: hold !== undefined,
      rejected_by: rulesWith("reject", verdict),
      reasons: rulesWith("ask", verdict),
    };
  },

  /** An agent's order was decided, paid or cancelled. The next round would find that out too. */
  "orders/changed"(edge, site) {
    tendOrders(edge, site).catch((error) =>
      edge.log("error", "orders_not_settled", { site: site.key, error })
    );
    return {};
  },
};
