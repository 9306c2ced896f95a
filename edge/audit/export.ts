import { stringify } from "csv-stringify/sync";
import { createHash } from "node:crypto";
import { type AuditFormat, AuditRecord } from "../../shared/audit.ts";
import { canonicalJson } from "../../shared/signing.ts";
import { recordsOf } from "./batch.ts";
import { type Checkpoint, extend, genesis, signStatement } from "./chain.ts";
import { AuditError } from "./errors.ts";
import { type Batch, keysOf, type Store, type Tip } from "./store.ts";

const CHUNK_CHARACTERS = 64 * 1024;

/** The log as it stands now. Records that arrive during the export are left out. */
async function snapshot({ kv }: Store, site: string) {
  const keys = keysOf(site);
  const [tip, pruned] = await kv.getMany<[Tip, Checkpoint]>([keys.tip, keys.checkpoint]);
  const { seq, hash } = tip.value ?? genesis(site);
  let reached = pruned.value?.seq ?? 0;

  /** A gap that pruning did not make is exported as it is, for the verifier to point at. */
  async function assertNotOvertaken() {
    if ((await kv.get(keys.checkpoint)).versionstamp === pruned.versionstamp) return;
    throw new AuditError(
      "audit_export_overtaken",
      `Cannot finish the export: record ${reached + 1} was pruned meanwhile. Export again.`,
    );
  }

  async function* batches() {
    const range = { prefix: keys.batch(), end: keys.batch(seq + 1) };
    for await (const { value: batch } of kv.list<Batch>(range)) {
      if (batch.after.seq !== reached) await assertNotOvertaken();
      reached = batch.seal.seq;
      yield batch;
    }
    if (reached !== seq) await assertNotOvertaken();
  }

  return { checkpoint: pruned.value, end: { seq, hash }, batches: batches() };
}

const jsonLine = (value: unknown) => `${canonicalJson(value)}\n`;

function batchLines({ after, lines, seal }: Batch): string {
  let head = after;
  const records = lines.split("\n").map((record) => {
    head = extend(head, record);
    return `{"hash":"${head.hash}","record":${record},"type":"record"}\n`;
  });
  return records.join("") + jsonLine(seal);
}

async function* bundleText(store: Store, site: string) {
  const { checkpoint, end, batches } = await snapshot(store, site);
  const time = new Date(store.clock()).toISOString();
  const signer = await store.keyring.signer();
  const { keys } = await store.keyring.jwks({ fresh: true });
  const written = createHash("sha256");
  const counted = (text: string) => {
    written.update(text);
    return text;
  };
  yield counted(jsonLine({ type: "header", format: "lintel-audit", v: 1, site, keys }));
  if (checkpoint) yield counted(jsonLine(checkpoint));
  for await (const batch of batches) yield counted(batchLines(batch));
  const digest = written.digest("hex");
  yield jsonLine(await signStatement(signer, site, { type: "trailer", ...end, time, digest }));
}

async function* csvText(store: Store, site: string) {
  const columns = Object.keys(AuditRecord.shape);
  // Every cell is quoted, so that a spreadsheet that splits on semicolons finds no formula either.
  const options = { columns, escape_formulas: true, quoted: true, record_delimiter: "\r\n" };
  const { batches } = await snapshot(store, site);
  yield stringify([], { ...options, header: true, bom: true });
  for await (const batch of batches) {
    const rows = recordsOf(batch).map((record) => ({ ...record, rules: record.rules.join(" ") }));
    yield stringify(rows, options);
  }
}

async function* inChunks(pieces: AsyncIterable<string>) {
  const encoder = new TextEncoder();
  let chunk = "";
  for await (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield encoder.encode(chunk);
    chunk = "";
  }
  if (chunk) yield encoder.encode(chunk);
}

/** Neither format holds search words: a file that has been handed on cannot be erased. */
export function exportLog(store: Store, site: string, format: AuditFormat) {
  return inChunks(format === "csv" ? csvText(store, site) : bundleText(store, site));
}
