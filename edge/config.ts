import ipaddr from "ipaddr.js";
import { z } from "zod";
import { isLoopbackHost } from "./outbound/addresses.ts";

/** Trimmed, since a pasted secret often ends in a line break, which no header can carry. */
const Secret = z.string({ error: "must be set" }).trim().min(32, "must be at least 32 characters");
const Switch = z.stringbool({ error: 'must be "on" or "off"' });

const Ranges = z.string()
  .transform((list) => list.split(/[\s,]+/).filter(Boolean))
  .pipe(z.array(
    z.string().refine(
      (range) => ipaddr.isValidCIDR(range) || ipaddr.isValid(range),
      "must be IP addresses or CIDR ranges, separated by commas",
    ),
  ));

const Environment = z.object({
  LINTEL_URL: z.url({ protocol: /^https?$/, error: "must be the edge's public address" })
    .transform((url) => new URL(url))
    .refine((url) => url.href === `${url.origin}/`, "must have no path, as https://edge.example")
    .refine(
      (url) => url.protocol === "https:" || isLoopbackHost(url.hostname),
      "must be https, except on loopback",
    ),
  LINTEL_OPERATOR_SECRET: Secret,
  LINTEL_ENCRYPTION_KEY: Secret,
  LINTEL_TRUSTED_PROXIES: Ranges.default([]),
  LINTEL_AUDIT_RETENTION_DAYS: z.coerce.number().int().min(1).max(3650).default(365),
  // An instance may have 512 MB, and an index that has made way lingers until it is collected.
  LINTEL_INDEX_MEMORY_MB: z.coerce.number().int().min(1).max(65_536).default(96),
  LINTEL_RATE_LIMITS: Switch.default(true),
  LINTEL_ALLOW_LOOPBACK: Switch.default(false),
}).transform((env) => ({
  url: env.LINTEL_URL.origin,
  onLoopback: isLoopbackHost(env.LINTEL_URL.hostname),
  operatorSecret: env.LINTEL_OPERATOR_SECRET,
  encryptionKey: env.LINTEL_ENCRYPTION_KEY,
  trustedProxies: env.LINTEL_TRUSTED_PROXIES,
  auditRetentionDays: env.LINTEL_AUDIT_RETENTION_DAYS,
  indexMemory: env.LINTEL_INDEX_MEMORY_MB * 1024 * 1024,
  rateLimits: env.LINTEL_RATE_LIMITS,
  allowLoopback: env.LINTEL_ALLOW_LOOPBACK,
})).refine((config) => config.onLoopback || !config.allowLoopback, {
  path: ["LINTEL_ALLOW_LOOPBACK"],
  error: "is only for an edge that is itself on loopback",
});

export type Config = z.infer<typeof Environment>;

export class ConfigError extends Error {
  readonly code = "bad_config";
}

export function readConfig(env: Record<string, string | undefined>): Config {
  const set = Object.entries(env).filter(([, value]) => value?.trim());
  const parsed = Environment.safeParse(Object.fromEntries(set));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`);
  throw new ConfigError(`Cannot start the edge.\n${faults.join("\n")}`);
}
