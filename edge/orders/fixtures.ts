import type { Guardrails } from "../../shared/orders.ts";

export const NO_LIMITS: Guardrails = {
  format: 1,
  currency: "EUR",
  order_amount: null,
  daily_amount: null,
  quantity: null,
  products: null,
  destination: null,
  open_orders: null,
};
