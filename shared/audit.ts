import { z } from "zod";

const Count = z.int().nonnegative();

export const AuditOutcome = z.enum(["ok", "error", "refused", "intent", "pending"]);
export type AuditOutcome = z.infer<typeof AuditOutcome>;

/** In place of an agent's protocol, on a record of what became of an order or a refund. */
export const SHOP_PROTOCOL = "shop";

/** One call, exactly as it is hashed into the chain. */
export const AuditRecord = z.object({
  seq: z.int().positive(),
  time: z.iso.datetime(),
  skill: z.string(),
  protocol: z.string(),
  caller: z.string(),
  outcome: AuditOutcome,
  code: z.string().optional(),
  duration_ms: z.number().nonnegative(),
  rules: z.array(z.string()),
  reference: z.string().optional(),
  arguments_digest: z.string(),
});
export type AuditRecord = z.infer<typeof AuditRecord>;

/** A place in the chain. Its hash stands for every record up to `seq`. */
export const AuditHead = z.object({ seq: Count, hash: z.string().regex(/^[0-9a-f]{64}$/) });
export type AuditHead = z.infer<typeof AuditHead>;

/** What has become of a head seen earlier. */
export const AuditHeadStatus = z.enum(["intact", "rewritten", "pruned"]);
export type AuditHeadStatus = z.infer<typeof AuditHeadStatus>;

export const AuditSearch = z.object({ words: z.string(), found: Count });
export type AuditSearch = z.infer<typeof AuditSearch>;

const Instant = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

/** Names match whole. `from` and `to` are inclusive: a time, or a whole day in UTC. */
export const AuditQuery = z.object({
  cursor: z.string().regex(/^[1-9]\d{0,14}$/, "Expected the next_cursor of a page").optional(),
  limit: z.int().min(1).max(200).default(50),
  skill: z.string().max(200).optional(),
  outcome: AuditOutcome.optional(),
  caller: z.string().max(200).optional(),
  from: Instant.optional(),
  to: Instant.optional(),
});
export type AuditQuery = z.infer<typeof AuditQuery>;

/** Newest first. Under a rare filter a page can be short or empty and still have a cursor. */
export const AuditPage = z.object({
  records: z.array(AuditRecord.extend({ search: AuditSearch.optional() })),
  next_cursor: z.string().optional(),
});
export type AuditPage = z.infer<typeof AuditPage>;

/** The busiest names first. `other` counts the calls that are not listed under a name. */
export const AuditBreakdown = z.object({
  top: z.array(z.object({ name: z.string(), count: Count })),
  other: Count,
});
export type AuditBreakdown = z.infer<typeof AuditBreakdown>;

/** One day in UTC. `calls` leaves out `rate_limited`, and the steps of orders and refunds. */
export const AuditDay = z.object({
  day: z.iso.date(),
  calls: Count,
  rate_limited: Count,
  outcomes: z.record(AuditOutcome, Count),
  skills: AuditBreakdown,
  callers: AuditBreakdown,
});
export type AuditDay = z.infer<typeof AuditDay>;

const SearchCounts = z.array(z.object({ words: z.string(), count: Count }));

export const TopSearches = z.object({ frequent: SearchCounts, unanswered: SearchCounts });
export type TopSearches = z.infer<typeof TopSearches>;

/** The days run oldest first, quiet ones included. */
export type AuditSummary = { days: AuditDay[]; searches: TopSearches; retention_days: number };

/** The log, held against the latest head that the plugin saw. */
export type AuditCheck = {
  /** "rewritten" until the owner dismisses it. "pruned": that head is too old to check. */
  status: AuditHeadStatus;
  /** Null while the log is empty. */
  head: AuditHead | null;
  /** When the edge last answered, which is earlier than now if it cannot be reached. */
  checked_at: string | null;
  /** The first head that the log no longer passed through. */
  rewritten: { seen: AuditHead; noticed_at: string } | null;
};

export const AuditFormat = z.enum(["bundle", "csv"]);
export type AuditFormat = z.infer<typeof AuditFormat>;

/** A link at the edge for the browser to follow. Whoever holds it can use it until it expires. */
export type AuditDownload = { url: string; expires_at: string };

/** The discovery documents on the shop's domain, as the owner is shown them. */
export type DiscoveryReport = {
  documents: {
    path: string;
    url: string;
    /** A real file, the owner's page or another plugin can come first. "nobody": we have no copy. */
    served_by: "lintel" | "file" | "page" | "plugin" | "nobody";
  }[];
  /** Markdown to add to an llms.txt that is not ours. */
  llms_lines: string;
};
