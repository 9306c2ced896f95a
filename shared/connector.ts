import { z } from "zod";
import { Problem, Profile } from "./admin.ts";
import { CurrencyFormat } from "./money.ts";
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

/**
 * A digest of the shop-wide things that every listing depends on, such as tax rates, currency and
 * the category tree. When it changes, the whole catalog is read again.
 */
const Fingerprint = z.string().max(64);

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
    input: z.object({ after: z.int() }),
    output: z.object({
      fingerprint: Fingerprint,
      pricing: Pricing,
      listings: z.array(Listing),
      /** Published products that this page passed, hidden ones included, and those still ahead. */
      passed: z.int(),
      remaining: z.int(),
      last: z.int(),
      /** Sent with the last page, and only then. */
      categories: z.array(Category).optional(),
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
        facts: StoreFacts,
        reports: z.array(z.int()),
        listings: z.array(Listing),
        /** Reported products that are gone, or that agents may no longer see. */
        removed: z.array(z.string()),
      }).nullable(),
    }),
  },

  /**
   * Prices and stock at this moment, without descriptive text. A product named through one of its
   * variations comes with only the variations named.
   */
  stock: {
    timeoutSeconds: 4,
    input: z.object({ ids: z.array(z.string()), skus: z.array(z.string()) }),
    output: z.object({ pricing: Pricing, listings: z.array(Listing) }),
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
