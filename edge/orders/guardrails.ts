import Big from "big.js";
import {
  Guardrails,
  type OrderFacts,
  type RuleName,
  type RuleOutcome,
  type Verdict,
} from "../../shared/orders.ts";

/** What agents' other orders have used of the limits that they share. */
export interface Usage {
  spent: string;
  open_orders: number;
}

type Limit<Rule extends RuleName> = NonNullable<Guardrails[Rule]>;

/** Whether an order is within each limit. */
const WITHIN: {
  [Rule in RuleName]: (limit: Limit<Rule>, order: OrderFacts, usage: Usage) => boolean;
} = {
  // Zero means "every order", a free one included.
  order_amount: ({ max }, { total }) => new Big(max).gt(0) && new Big(total).lte(max),
  daily_amount: ({ max }, { total }, { spent }) => new Big(total).plus(spent).lte(max),
  quantity: ({ max }, { lines }) => lines.reduce((sum, line) => sum + line.quantity, 0) <= max,
  products: ({ mode, products, categories }, { lines }) =>
    lines.every((line) => {
      const listed = line.ids.some((id) => products.includes(id)) ||
        line.categories.some((id) => categories.includes(id));
      return listed === (mode === "only");
    }),
  destination: ({ countries }, { country }) => countries.includes(country),
  open_orders: ({ max }, _order, { open_orders }) => open_orders < max,
};

const RULES = Guardrails.keyof().exclude(["format", "currency"]).options;
const STRICTEST_FIRST: RuleOutcome[] = ["reject", "ask"];

export const CANNOT_JUDGE: Verdict = {
  outcome: "reject",
  rules: [{ rule: "error", outcome: "reject" }],
};

/** Applies every limit that is set. The strictest outcome wins, and an error rejects. */
export function judgeOrder(guardrails: unknown, order: OrderFacts, usage: Usage): Verdict {
  const limits = Guardrails.safeParse(guardrails).data;
  // Amounts that were set in another currency mean nothing in this one.
  if (limits?.currency !== order.currency) return CANNOT_JUDGE;

  const apply = <Rule extends RuleName>(rule: Rule, limit: Limit<Rule>): RuleOutcome =>
    WITHIN[rule](limit, order, usage) ? "allow" : limit.otherwise;
  const rules = RULES.flatMap((rule) => {
    const limit = limits[rule];
    return limit ? { rule, outcome: apply(rule, limit) } : [];
  });
  const outcome = STRICTEST_FIRST.find((strict) => rules.some((rule) => rule.outcome === strict));
  return { outcome: outcome ?? "allow", rules };
}

export function rulesWith(outcome: RuleOutcome, { rules }: Verdict): string[] {
  return rules.filter((rule) => rule.outcome === outcome).map(({ rule }) => rule);
}

/** For the audit log, as "daily_amount:allow". */
export function describeRules({ rules }: Verdict): string[] {
  return rules.map(({ rule, outcome }) => `${rule}:${outcome}`);
}
