import { z } from "zod";
import { Money, toMoney } from "../../shared/money.ts";
import { openOrders, OrderQuery } from "../oauth/orders.ts";
import { presentRefund, RefundStatus } from "../refunds/status.ts";
import { plainName } from "../text/plain.ts";
import { defineSkill, READS_THE_SHOP } from "./skill.ts";

export const orderStatus = defineSkill({
  id: "order_status",
  title: "Order status",
  description: "The state, lines and refund requests of a shopper's order. Needs their sign-in " +
    "or an order_token. For parcels, use track_shipment.",
  annotations: READS_THE_SHOP,
  backing: "shop",
  input: OrderQuery,
  output: z.object({
    orders: z.array(z.object({
      id: z.string(),
      number: z.string(),
      status: z.string(),
      created_at: z.string().optional(),
      paid: z.boolean(),
      total: Money,
      lines: z.array(
        z.object({ id: z.string(), name: z.string(), quantity: z.int(), total: Money }),
      ),
      refund_requests: z.array(RefundStatus).optional(),
    })),
  }),

  async run(query, context) {
    const { orders } = await openOrders(context, "order_status", query);
    return {
      orders: orders.map(({ id, number, status, paid, currency, ...order }) => ({
        id,
        number,
        status,
        created_at: order.created_at ?? undefined,
        paid,
        total: toMoney(order.total, currency),
        lines: order.lines.map((line) => ({
          ...line,
          name: plainName(line.name),
          total: toMoney(line.total, currency),
        })),
        refund_requests: order.refund_requests.length > 0
          ? order.refund_requests.map((request) => presentRefund(request, currency))
          : undefined,
      })),
    };
  },
});
