import { z } from "zod";
import { Problem, Profile } from "./admin.ts";
import { OrderView, RefundState } from "./after-sale.ts";
import { CurrencyFormat, Decimal } from "./money.ts";
import { ConsentId, OrderAccess } from "./oauth.ts";
import { MandateState, OrderFacts } from "./orders.ts";
import { Category, Listing } from "./product.ts";

/** How to read the prices in a reply. */
export const Pricing = z.object({ currency: CurrencyFormat, includes_tax: z.boolean().optional() });
export type Pricing = z.infer<typeof Pricing>;

/** What a shop's own pages tell any visitor about it. */
export const StoreFacts = z.object({
  country: z.string().max(2),
  /** ISO 3166 codes, or "everywhere". */
  sells_to: z.union([z.literal("everywhere"), z.array(z.string().max(2)).max(300)]),
  ships_to: z.union([z.literal("everywhere"), z.array(z.string().max(2)).max(300)]),
  payment_methods: z.array(z.string().max(200)).max(30),
  pages: z.array(z.object({
    kind: z.enum(["terms", "privacy", "returns", "contact"]),
    url: z.string().max(2000),
  })).max(4),
});
export type StoreFacts = z.infer<typeof StoreFacts>;

/** Digests of the shop-wide things that listings depend on. A change means reading them again. */
export const Fingerprint = z.object({
  /** Currency and tax. Listings read under two of these cannot be shown together. */
  prices: z.string().max(64),
  /** Those, and such things as the category tree. */
  all: z.string().max(64),
});
export type Fingerprint = z.infer<typeof Fingerprint>;

/** A malformed listing counts as a missing product, so that it cannot hold up the others. */
const Listings = z.array(Listing.nullable().catch(null))
  .transform((listings) => listings.filter((listing) => listing !== null));

/** A basket whose products the edge has resolved. Addresses have WooCommerce's field names. */
export const ShopBasket = z.object({
  lines: z.array(z.object({
    /** A simple product or a variation. */
    id: z.string(),
    /** The shop's own label for each of a variable product's options. */
    choices: z.array(z.string()),
    quantity: z.int(),
  })),
  /** Without it, the basket is priced at the shop's own address, before shipping. */
  addresses: z.record(z.enum(["billing", "shipping"]), z.record(z.string(), z.string())).optional(),
  coupon: z.string().optional(),
  shipping_rate: z.string().optional(),
});
export type ShopBasket = z.infer<typeof ShopBasket>;

const ShopOrder = ShopBasket.extend({ payment_method: z.string().optional() });

/** The cart's totals. With `includes_tax`, the tax is already in the other amounts. */
export const Totals = z.object({
  currency: CurrencyFormat,
  includes_tax: z.boolean(),
  lines: z.array(z.object({
    id: z.string(),
    name: z.string(),
    quantity: z.int(),
    subtotal: Decimal,
  })),
  subtotal: Decimal,
  discount: Decimal,
  fees: Decimal,
  shipping: Decimal,
  tax: Decimal,
  total: Decimal,
  rates: z.array(z.object({
    id: z.string(),
    name: z.string(),
    cost: Decimal,
    package: z.int(),
    selected: z.boolean(),
  })),
  coupon_applied: z.boolean(),
  /** Whether enough of the destination is known to settle shipping and tax. */
  final: z.boolean(),
});
export type Totals = z.infer<typeof Totals>;

const References = z.object({ ids: z.array(z.string()), skus: z.array(z.string()) });
const LiveListings = z.object({ pricing: Pricing, listings: Listings });

/**
 * Everything that the edge can ask of a shop. The plugin's side is in
 * wp-plugin/includes/Connector/Operations.php.
 */
export const operations = {
  /** Any signed reply proves that the address holds the site's secret. */
  prove: {
    timeoutSeconds: 15,
    input: z.object({}),
    output: z.object({ profile: Profile }),
  },

  /** One page of the catalog, in id order, so that a change elsewhere never shifts a page. */
  scan: {
    timeoutSeconds: 60,
    input: z.object({ after: z.int(), categories: z.literal(true).optional() }),
    output: z.object({
      fingerprint: Fingerprint,
      pricing: Pricing,
      listings: Listings,
      /** Published products that this page passed, hidden ones included, and those still ahead. */
      passed: z.int(),
      remaining: z.int(),
      last: z.int(),
      /** Empty unless they were asked for. */
      categories: z.array(Category),
    }),
  },

  /** The shop's outbox. A report stays in it until a later request acknowledges it. */
  changes: {
    timeoutSeconds: 60,
    input: z.object({ acknowledge: z.array(z.int()) }),
    output: z.object({
      profile: Profile,
      /** Null without WooCommerce. */
      catalog: z.object({
        fingerprint: Fingerprint,
        pricing: Pricing,
        facts: StoreFacts.nullable().catch(null),
        reports: z.array(z.int()),
        /** Their products. One without a listing is gone, or agents may no longer see it. */
        reported: z.array(z.string()),
        listings: Listings,
      }).nullable(),
    }),
  },

  /**
   * Prices and stock at this moment, without descriptive text. A product named through one of its
   * variations comes with only the variations named.
   */
  stock: {
    timeoutSeconds: 4,
    input: References,
    output: LiveListings,
  },

  /** As `stock`, for a skill that has a switch of its own. */
  basket: {
    timeoutSeconds: 10,
    input: References.extend({ skill: z.enum(["quote_cart", "place_order"]) }),
    output: LiveListings,
  },

  /** Prices a basket in a cart that ends with the operation. */
  quote: {
    timeoutSeconds: 20,
    input: z.object({ basket: ShopBasket, agent: z.string() }),
    output: z.object({ totals: Totals, checkout_url: z.string() }),
  },

  /** Prices and checks an order without making it. */
  appraise: {
    timeoutSeconds: 20,
    input: z.object({ basket: ShopOrder }),
    // Guardrails that cannot be read must reject the order, so they are parsed where applied.
    output: z.object({ currency: CurrencyFormat, facts: OrderFacts, guardrails: z.unknown() }),
  },

  /** Makes the order, or queues it for the owner, unless the mandate has been seen before. */
  order: {
    timeoutSeconds: 30,
    input: z.object({
      reference: z.string(),
      /** Tells the same mandate from another with its id. */
      fingerprint: z.string(),
      /** Kept on the order, as the proof of who asked for it. */
      mandate: z.unknown(),
      agent: z.object({ id: z.string(), public_key: z.string() }),
      basket: ShopOrder,
      /** What the guardrails judged. The order may cost no more. */
      ceiling: z.object({ total: Decimal, currency: z.string() }),
      /** Where the owner must approve: the rules that say so, and until when, in Unix seconds. */
      referral: z.object({ reasons: z.array(z.string()), lapses_at: z.int() }).optional(),
    }),
    output: z.object({ currency: CurrencyFormat, mandate: MandateState }),
  },

  /**
   * What has become of some mandates, in the order asked, after tidying up behind any request that
   * was killed. One to `close` that the shop has not seen is barred, in case it is still on its way.
   */
  mandates: {
    timeoutSeconds: 20,
    input: z.object({ references: z.array(z.string()), close: z.array(z.string()) }),
    output: z.object({ currency: CurrencyFormat, mandates: z.array(MandateState) }),
  },

  /** The order named, or the latest ones, of those that the shop finds `access` to open. */
  orders: {
    timeoutSeconds: 10,
    input: z.object({
      skill: z.enum(["order_status", "track_shipment", "request_refund"]),
      access: OrderAccess,
      order: z.string().optional(),
    }),
    output: z.object({ orders: z.array(OrderView) }),
  },

  /** Queues a refund for the owner or makes it, unless the mandate has been seen before. */
  refund: {
    timeoutSeconds: 30,
    input: z.object({
      access: OrderAccess,
      order: z.string(),
      reference: z.string(),
      fingerprint: z.string(),
      mandate: z.unknown(),
      agent: z.object({ id: z.string(), public_key: z.string() }),
      /** Lines or an amount, and the most that the mandate allows. */
      ask: z.object({
        lines: z.array(z.object({ id: z.string(), quantity: z.int() })).optional(),
        amount: Decimal.optional(),
        ceiling: Decimal,
      }),
      reason: z.string(),
      /** When the mandate expires, in Unix seconds. */
      lapses_at: z.int(),
    }),
    output: z.object({ refund: RefundState }),
  },

  /** As `mandates`, for refund requests. */
  refunds: {
    timeoutSeconds: 20,
    input: z.object({ references: z.array(z.string()) }),
    output: z.object({ refunds: z.array(RefundState) }),
  },

  /** Takes a consent that has ended at the edge off the shopper's list. */
  end_consent: {
    timeoutSeconds: 4,
    input: z.object({ consent: ConsentId }),
    output: z.object({ ended: z.boolean() }),
  },
} as const;

export type Operation = keyof typeof operations;
export type OperationInput<O extends Operation> = z.infer<(typeof operations)[O]["input"]>;
export type OperationOutput<O extends Operation> = z.infer<(typeof operations)[O]["output"]>;

/** The signed line that the shop answers every operation with. */
export const ShopReply = z.union([z.object({ error: Problem }), z.object({ result: z.unknown() })]);

/** An agent's request as the plugin passes it on. */
export const ProxiedRequest = z.object({
  /** The IP address that the request came from, and those that may speak for another. */
  address: z.string().max(64),
  trusted_proxies: z.array(z.string()).max(200),
  headers: z.record(z.string(), z.string()),
  body: z.base64(),
  /** The shop's answer to a `ProxyStep`. */
  resume: z.object({ token: z.string(), reply: z.string() }).optional(),
});
export type ProxiedRequest = z.infer<typeof ProxiedRequest>;

/** The edge's answer when a proxied call needs the shop: an operation for that same PHP worker. */
export interface ProxyStep {
  operation: Operation;
  body: string;
  signature: string;
  token: string;
}
