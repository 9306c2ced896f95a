import { z } from "zod";
import type { OrderView } from "../../shared/after-sale.ts";
import { openOrders, OrderQuery } from "../oauth/orders.ts";
import { plainName } from "../text/plain.ts";
import { defineSkill, READS_THE_SHOP } from "./skill.ts";

const NO_TRACKING = "The shop has recorded no tracking for this order.";

function present({ carrier, number, url }: OrderView["shipments"][number]) {
  return {
    carrier: plainName(carrier) || undefined,
    number: plainName(number) || undefined,
    url: /^https?:\/\//i.test(url) ? URL.parse(url)?.href : undefined,
  };
}

export const trackShipment = defineSkill({
  id: "track_shipment",
  title: "Track a shipment",
  description: "The carrier, number and link of each parcel of a shopper's order. Needs their " +
    "sign-in or an order_token. For its state, use order_status.",
  annotations: READS_THE_SHOP,
  backing: "shop",
  input: OrderQuery,
  output: z.object({
    orders: z.array(z.object({
      id: z.string(),
      number: z.string(),
      status: z.string(),
      shipments: z.array(
        z.object({ carrier: z.string(), number: z.string(), url: z.string() }).partial(),
      ),
      note: z.string().optional(),
    })),
  }),

  async run(query, context) {
    const { orders } = await openOrders(context, "track_shipment", query);
    return {
      orders: orders.map(({ id, number, status, shipments: recorded }) => {
        const shipments = recorded.map(present).filter(({ number, url }) => number || url);
        return { id, number, status, shipments, note: shipments.length ? undefined : NO_TRACKING };
      }),
    };
  },
});
