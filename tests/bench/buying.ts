import { owner, serve } from "../support/custom-skills.ts";
import { openShopForRefunds } from "../support/refunds.ts";
import { createTestAuthority } from "../tls/authority.ts";
import { sideBySide } from "./load.ts";
import { EDGE, type Options, type Row } from "./rig.ts";
import { storeApi } from "./store-api.ts";
import { waysTo } from "./ways.ts";

const PRICE = 1000;

/** One caller's median for the skills that need the shop or a webhook, by each way to them. */
export async function* buying({ seconds }: Options): AsyncGenerator<Row> {
  await using authority = await createTestAuthority();
  const env = { ...EDGE.env, ...authority.env };
  await using setup = await openShopForRefunds({ edge: { ...EDGE, env } });
  const { shop, paths, sign } = setup;
  await setup.turnOn();
  await setup.settings({ skills: { request_refund: true } });
  const ways = waysTo({ edge: paths.direct, shop: paths.proxied });
  const store = storeApi(shop.url);

  async function* measure(work, attempt, theirs?, among = Object.keys(ways)) {
    const ours = among.map((way) => () => attempt(ways[way], way));
    const results = await sideBySide(theirs ? [...ours, theirs] : ours, 1, seconds / 5);
    const beside = results[ours.length];
    yield* among.map((way, n) => ({
      work: `${work}, ${way}`,
      unit: "ms",
      lintel: results[n].median,
      beside: beside?.median,
      wrong: results[n].wrong + (beside?.wrong ?? 0),
    }));
  }

  const tickets = (await Array.fromAsync({ length: 50 }, () => setup.stock(1_000_000))).flat();
  for (const items of [tickets.slice(0, 1), tickets]) {
    const [size, total] = [`${items.length}-line basket`, items.length * PRICE];
    yield* measure(
      `quote_cart, ${size}`,
      async (use) => (await use("quote_cart", { items })).total.amount === total,
      async () => await store.total(items) === total,
    );
    const order = async (use) => use("place_order", await sign({ items, payment_method: "bacs" }));
    yield* measure(
      `place_order, ${size}`,
      async (use) => (await order(use)).total.amount === total,
      async () => (await store.order(items)).status === "on-hold",
    );

    const [{ order_token }, theirs] = [await order(ways.MCP), await store.order(items)];
    const isOnHold = (skill) => async (use) =>
      (await use(skill, { order_token })).orders[0].status === "on-hold";
    yield* measure(
      `order_status, ${size}`,
      isOnHold("order_status"),
      async () => await store.status(theirs) === "on-hold",
    );
    yield* measure(`track_shipment, ${size}`, isOnHold("track_shipment"));
  }

  const paid = await setup.orders(...Array(30 * seconds).fill({}));
  const refund = async (_use, way) => {
    const args = await setup.signRefund({ order: paid.pop(), amount: 100 });
    const { status } = await setup.send(way === "MCP" ? "direct" : "proxied", args);
    return status === "awaiting_approval";
  };
  yield* measure("request_refund", refund, undefined, ["MCP", "proxy"]);

  await using webhook = serve(
    async (request) => Response.json({ length: (await request.json()).arguments?.text.length }),
    await authority.issue("127.0.0.1"),
  );
  const route = "/lintel/v1/admin/custom-skills";
  await owner((action, body) =>
    action === "list" ? shop.admin("GET", route) : shop.admin("POST", `${route}/${action}`, body)
  ).add({ name: "count", mode: "webhook", endpoint: `https://127.0.0.1:${webhook.addr.port}/` });
  for (const bytes of [10, 50_000]) {
    const text = "x".repeat(bytes);
    yield* measure(
      `a webhook skill, ${bytes} bytes`,
      async (use) => (await use("count", { text })).length === bytes,
    );
  }
}
