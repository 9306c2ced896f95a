import { z } from "zod";

/** Every consent has the first. */
export const Scope = z.enum(["orders:read", "orders:refund"]);
export type Scope = z.infer<typeof Scope>;

/** The shop's random name for a shopper's consent. Only the shop knows whose it is. */
export const ConsentId = z.string().regex(/^[0-9a-f]{32}$/);

/** Why the edge may see an order: a consent, or the id of the order that a token opens. */
export const OrderAccess = z.union([
  z.object({ consent: ConsentId }),
  z.object({ order: z.string() }),
]);
export type OrderAccess = z.infer<typeof OrderAccess>;

/** What the shop's consent page shows. The name is the client's own claim; the hosts are checked. */
export interface ConsentPrompt {
  client_name: string;
  client_host: string;
  redirect_host: string;
  /** Whether the answer goes to a program on the shopper's device, which could be any program. */
  redirects_to_device: boolean;
  scopes: Scope[];
}

/** The shopper's answer. Without `consent`, it is no. */
export const ConsentDecision = z.object({
  request: z.string(),
  /** `expires_at` is in Unix seconds. */
  consent: z.object({ id: ConsentId, expires_at: z.int().max(1e10) }).optional(),
});

/** A guest's try at naming an order. The order and email are digests under a key of the shop's. */
export const GuestAttempt = z.object({
  address: z.string().max(64),
  forwarded_for: z.string(),
  trusted_proxies: z.array(z.string()).max(200),
  order: z.string().max(64),
  email: z.string().max(64),
});
export type GuestAttempt = z.infer<typeof GuestAttempt>;
