import { createHmac } from "node:crypto";
import type { AuditOutcome, AuditRecord, AuditSearch } from "../../shared/audit.ts";
import { canonicalJson } from "../../shared/signing.ts";

const MAX_NAME = 80;
const MAX_REFERENCE = 128;
const MAX_RULES = 32;
const MAX_WORDS = 200;

/** A call, as the pipeline reports it. */
export type AuditEntry = {
  skill: string;
  protocol: string;
  /** Self-declared, so it proves nothing. */
  caller: string;
  outcome: AuditOutcome;
  code?: string;
  durationMs: number;
  rules?: string[];
  /** A mandate or order id. */
  reference?: string;
  /** Only a keyed digest is kept. */
  arguments: unknown;
  search?: AuditSearch;
};

/** A record that still lacks its place in the chain, and the words kept beside it. */
export type Draft = { fields: Omit<AuditRecord, "seq" | "time">; search?: AuditSearch };

/** One bounded line, without the characters that could drive a terminal or reorder a table row. */
function clean(text: string, maxLength: number): string {
  return text.slice(0, 4 * maxLength)
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trimStart().slice(0, maxLength).trimEnd().toWellFormed();
}

/** Keyed, because arguments are guessable: a plain hash would confirm a guessed address. */
function digest(key: Uint8Array, value: unknown): string {
  // JSON can spell a number that parses as Infinity, which has no canonical form until rewritten.
  const json = canonicalJson(JSON.parse(JSON.stringify(value ?? null)));
  return createHmac("sha256", key).update(json).digest("base64url");
}

export function draft(entry: AuditEntry, digestKey: Uint8Array): Draft {
  const words = entry.search && clean(entry.search.words, MAX_WORDS);
  return {
    fields: {
      skill: clean(entry.skill, MAX_NAME),
      protocol: clean(entry.protocol, MAX_NAME),
      caller: clean(entry.caller, MAX_NAME),
      outcome: entry.outcome,
      code: entry.code && clean(entry.code, MAX_NAME),
      duration_ms: Math.max(0, Math.round(entry.durationMs * 10) / 10 || 0),
      rules: (entry.rules ?? []).slice(0, MAX_RULES).map((rule) => clean(rule, MAX_NAME)),
      reference: entry.reference && clean(entry.reference, MAX_REFERENCE),
      arguments_digest: digest(digestKey, entry.arguments),
    },
    search: entry.search && words ? { words, found: entry.search.found } : undefined,
  };
}
