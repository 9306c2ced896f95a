import { AuditQuery } from "../../shared/audit.ts";
import { createKeyring } from "../keys/keyring.ts";
import { type Intercept, intercepted } from "../storage/round-trips.ts";
import { createVault } from "../storage/vault.ts";
import { type AuditEntry, type AuditLog, type AuditLogOptions, createAuditLog } from "./mod.ts";
import { verifyBundle, type VerifyOptions } from "./verify.ts";

export const SITE = "site-a";

/** An in-memory KV, a clock that stands still, and as many instances of the log as a test opens. */
export async function openEdge() {
  const kv = await Deno.openKv(":memory:");
  // KV expires entries by the real clock, so the tests' clock starts at noon of the real day.
  const time = { now: new Date().setUTCHours(12, 0, 0, 0) };
  const clock = () => time.now;
  const vault = createVault("a key for tests");
  const keyring = createKeyring({ kv, vault, clock });
  await keyring.signer();
  const events: string[] = [];
  const opened: AuditLog[] = [];

  function instance(options: Partial<AuditLogOptions> = {}): AuditLog {
    const log = (_level: string, event: string) => void events.push(event);
    const audit = createAuditLog({ kv, keyring, vault, clock, log, retentionDays: 90, ...options });
    opened.push(audit);
    return audit;
  }

  return {
    kv,
    time,
    keyring,
    events,
    instance,
    audit: instance(),
    through: (intercept: Intercept, options?: Partial<AuditLogOptions>) =>
      instance({ kv: intercepted(kv, intercept), ...options }),
    /** Everything in KV, as text. */
    async dump() {
      const entries = await Array.fromAsync(kv.list({ prefix: [] }));
      const all = { depth: Infinity, iterableLimit: Infinity, strAbbreviateSize: Infinity };
      return Deno.inspect(entries, all);
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(opened.map((audit) => audit.close()));
      kv.close();
    },
  };
}

export function call(fields: Partial<AuditEntry> = {}): AuditEntry {
  const who = { skill: "browse_catalog", protocol: "mcp/2026-07-28", caller: "agent" };
  return { ...who, outcome: "ok", durationMs: 1, arguments: {}, ...fields };
}

/** Every text is past its limit, in characters that take the most room. */
export function largestCall(index: number): Partial<AuditEntry> {
  const text = `${index}${'語"'.repeat(500)}`;
  const names = { skill: text, caller: text, code: text, reference: text };
  return { ...names, rules: Array(99).fill(text), search: { words: text, found: 0 } };
}

/** Records `count` calls at once. */
export async function recordMany(
  audit: AuditLog,
  count: number,
  fields: (index: number) => Partial<AuditEntry> = () => ({}),
  site = SITE,
): Promise<void> {
  await Promise.all(Array.from({ length: count }, (_, i) => audit.record(site, call(fields(i)))));
}

/** Follows the cursor to the last page. */
export async function readAll(audit: AuditLog, filter: Partial<AuditQuery> = {}, site = SITE) {
  const records = [];
  let cursor: string | undefined;
  do {
    const page = await audit.read(site, AuditQuery.parse({ ...filter, cursor }));
    records.push(...page.records);
    cursor = page.next_cursor;
  } while (cursor);
  return records;
}

export async function bundleLines(audit: AuditLog, site = SITE): Promise<string[]> {
  return (await new Response(audit.exportBundle(site)).text()).trimEnd().split("\n");
}

export function verifyLines(lines: string[], options?: VerifyOptions) {
  return verifyBundle(ReadableStream.from(lines), options);
}

/** How many records the site's log has, once it has been exported and verified. */
export async function verifiedCount(audit: AuditLog, site = SITE, options?: VerifyOptions) {
  return (await verifyLines(await bundleLines(audit, site), options)).records;
}
