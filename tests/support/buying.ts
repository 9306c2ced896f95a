import { getPublicKeyAsync } from "@noble/ed25519";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NO_LIMITS } from "../../edge/orders/fixtures.ts";
import { HOUR } from "../../shared/clock.ts";
import { digestOf, signMandate } from "../../shared/mandate.ts";
import { loadAwkwardShop } from "../shop/awkward.ts";
import { startShop } from "../shop/native.ts";
import { rpc } from "./agents.ts";
import { connect } from "./connect.ts";
import { startEdge } from "./edge.ts";
import { inProcessEdge } from "./in-process.ts";

/** The awkward shop, connected to an edge process, with both of its MCP addresses. */
export async function openShop({ edge: edgeOptions, ...options } = {}) {
  await using stack = new AsyncDisposableStack();
  const shop = stack.use(await startShop(options));
  const edge = stack.use(await startEdge(edgeOptions));
  const ids = await loadAwkwardShop(shop);
  const { endpoints } = await connect(shop, edge);
  const resources = stack.move();
  return {
    shop,
    edge,
    ids,
    siteKey: endpoints.edge.split("/").at(-1),
    paths: { direct: endpoints.edge, proxied: endpoints.shop },
    settings: (changes) => shop.admin("POST", "/lintel/v1/admin/settings", changes),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** The text of a call that must fail: its code, a colon, and its message. */
export async function failure(endpoint, name, args): Promise<string> {
  const reply = await rpc(endpoint, "tools/call", { name, arguments: args });
  assert(reply.result?.isError, `Expected ${name} to fail: ${reply.text}`);
  return reply.result.content[0].text;
}

export const SHOPPER = {
  first_name: "Quenby",
  last_name: "Zarathwaite",
  address_1: "17 Wolpertinger Weg",
  city: "Berlin",
  postcode: "10115",
  country: "DE",
  email: "quenby.z@shopper.example",
};

/** As `openShop`, with `place_order` on, no guardrails, and a trusted agent to sign as. */
export async function openShopForOrders(options = {}) {
  const setup = await openShop(options);
  const { shop, edge, siteKey, settings } = setup;
  const seed = randomBytes(32);
  const key = { key_id: "one", private_key: seed.toString("base64url") };
  const public_key = Buffer.from(await getPublicKeyAsync(seed)).toString("base64url");
  const agent = { id: "butler", name: "Butler", key_id: "one", public_key };
  const defaults = (await settings({ trusted_agents: [agent] })).settings;
  const limit = (rules) => settings({ guardrails: { ...NO_LIMITS, ...rules } });
  let products = 0;

  return {
    ...setup,
    agent,
    key,
    defaults,
    limit,
    turnOn: () =>
      settings({ skills: { place_order: true }, offline_methods: ["bacs"], guardrails: NO_LIMITS }),

    /** `place_order`'s arguments, signed. `signed` and `intent` change the mandate first. */
    async sign(request, { signed = {}, intent = {}, signer = key } = {}) {
      const terms = { billing_address: SHOPPER, ...request };
      const mandate = await signMandate({
        mandate_id: crypto.randomUUID(),
        site_id: siteKey,
        agent_id: agent.id,
        issued_at: new Date().toISOString(),
        expires_at: new Date(Date.now() + HOUR).toISOString(),
        nonce: randomBytes(16).toString("hex"),
        ...signed,
        intent: {
          action: "place_order",
          merchant: shop.url,
          max_amount: 100_000,
          currency: "EUR",
          digest: digestOf(terms),
          ...intent,
        },
      }, signer);
      return { ...terms, mandate };
    },

    /** Adds a product of 10.00 that needs no shipping, and gives one of it as a basket. */
    async stock(quantity) {
      const id = await shop.admin("POST", "/wc/v3/products", {
        name: `Ticket ${++products}`,
        regular_price: "10",
        virtual: true,
        manage_stock: true,
        stock_quantity: quantity,
      }).then((product) => String(product.id));
      return [{ id }];
    },

    /** The ids of the orders for a basket's product, drafts left out. */
    async ordersOf([{ id }]) {
      const rows = await shop.sql(
        `SELECT order_id FROM wp_woocommerce_order_items
        JOIN wp_woocommerce_order_itemmeta USING (order_item_id)
        LEFT JOIN wp_wc_orders orders ON orders.id = order_id
        LEFT JOIN wp_posts posts ON posts.ID = order_id
        WHERE meta_key = '_product_id' AND meta_value = '${id}'
        AND COALESCE(orders.status, posts.post_status) != 'wc-checkout-draft'`,
      );
      return rows.map(({ order_id }) => order_id);
    },

    async stockOf([{ id }]) {
      return (await shop.admin("GET", `/wc/v3/products/${id}`)).stock_quantity;
    },

    /** What the audit log says of a mandate, oldest first, as "outcome code". */
    async story({ mandate }) {
      const records = await auditRecords(edge.data, siteKey);
      return records.filter(({ reference }) => reference?.includes(mandate.signed.mandate_id))
        .map(({ outcome, code }) => [outcome, code].filter(Boolean).join(" "));
    },
    records: () => auditRecords(edge.data, siteKey),
  };
}

/** Runs `task` on one more instance of an edge, in this process, on that edge's own store. */
export async function onInstance(data, task, surroundings = {}) {
  using kv = await Deno.openKv(join(data, "lintel.sqlite3"));
  const env = { LINTEL_URL: "http://127.0.0.1:1", LINTEL_ALLOW_LOOPBACK: "on" };
  await using instance = await inProcessEdge({ kv, env, ...surroundings });
  return await task(instance.edge);
}

function auditRecords(data, siteKey) {
  return onInstance(data, async ({ audit }) => {
    const records = [];
    let cursor;
    do {
      const page = await audit.read(siteKey, { limit: 200, cursor });
      records.push(...page.records);
      cursor = page.next_cursor;
    } while (cursor);
    return records.reverse();
  });
}

/** Fails if any file of an edge's store, or its log, holds something of the shopper's. */
export function assertNoShopperAt(edge): void {
  const files = readdirSync(edge.data).map((name) => readFileSync(join(edge.data, name)));
  const kept = Buffer.concat([...files, Buffer.from(JSON.stringify(edge.logs()))]);
  assert(kept.includes("butler/"), "The search must be able to see what the ledger holds");
  for (const field of ["first_name", "last_name", "address_1", "email"]) {
    for (const encoding of ["utf8", "utf16le"]) {
      assert(!kept.includes(SHOPPER[field], 0, encoding), `The edge kept the ${field}`);
    }
  }
}

/** An order's status, or the code of its refusal. */
export async function outcome(endpoint, args) {
  const { result, text } = await rpc(endpoint, "tools/call", {
    name: "place_order",
    arguments: args,
  });
  assert(result, text);
  return result.structuredContent?.status ?? result.content[0].text.split(":")[0];
}
