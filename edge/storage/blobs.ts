import { Buffer } from "node:buffer";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Clock } from "../../shared/clock.ts";

// KV takes 64 KiB a value, and 800 KiB or 1,000 mutations a commit.
const CHUNK_BYTES = 64_000;
const CHUNKS_PER_WRITE = 12;
const CHUNKS_PER_DELETE = 900;
const ZLIB_OPTIONS = { level: 3, chunkSize: 1 << 20 };

export interface BlobEntry {
  format: 1;
  name: string;
  chunks: number;
  /** False while it is being written, and for good if the writer was cut off. */
  complete: boolean;
  writtenAt: number;
}

/** Compressed values of any size, a folder of them for each site. A blob is never rewritten. */
export type Blobs = ReturnType<typeof createBlobs>;

export function createBlobs({ kv, clock }: { kv: Deno.Kv; clock: Clock }) {
  /** Gives the new blob's name, which begins with `kind`. */
  async function write(site: string, kind: string, bytes: Uint8Array): Promise<string> {
    const name = `${kind}/${crypto.randomUUID()}`;
    const packed = await promisify(gzip)(bytes, ZLIB_OPTIONS);
    const chunks = Math.ceil(packed.length / CHUNK_BYTES);
    for (let first = 0; first < chunks; first += CHUNKS_PER_WRITE) {
      const end = Math.min(first + CHUNKS_PER_WRITE, chunks);
      const complete = end === chunks;
      const entry: BlobEntry = { format: 1, name, chunks, complete, writtenAt: clock() };
      const commit = kv.atomic().set(["blobs", site, name], entry);
      for (let n = first; n < end; n++) {
        const chunk = packed.subarray(n * CHUNK_BYTES, (n + 1) * CHUNK_BYTES);
        commit.set(["chunks", site, name, n], new Uint8Array(chunk));
      }
      await commit.commit();
    }
    return name;
  }

  /** Undefined once it has been removed. */
  async function read(site: string, name: string): Promise<Uint8Array | undefined> {
    const entries = kv.list<Uint8Array>({ prefix: ["chunks", site, name] }, { batchSize: 500 });
    const chunks = await Array.fromAsync(entries, (entry) => entry.value);
    if (chunks.length === 0) return undefined;
    return await promisify(gunzip)(Buffer.concat(chunks), ZLIB_OPTIONS);
  }

  function list(site: string): Promise<BlobEntry[]> {
    const entries = kv.list<BlobEntry>({ prefix: ["blobs", site] }, { batchSize: 500 });
    return Array.fromAsync(entries, (entry) => entry.value);
  }

  async function removeWhere(site: string, doomed: (entry: BlobEntry) => boolean): Promise<void> {
    for (const { name, chunks } of (await list(site)).filter(doomed)) {
      for (let first = 0; first < chunks; first += CHUNKS_PER_DELETE) {
        const end = Math.min(first + CHUNKS_PER_DELETE, chunks);
        const commit = kv.atomic();
        for (let n = first; n < end; n++) commit.delete(["chunks", site, name, n]);
        if (end === chunks) commit.delete(["blobs", site, name]);
        await commit.commit();
      }
    }
  }

  function writeJson(site: string, kind: string, value: unknown): Promise<string> {
    return write(site, kind, new TextEncoder().encode(JSON.stringify(value)));
  }

  async function readJson<T>(site: string, name: string): Promise<T | undefined> {
    const bytes = await read(site, name);
    return bytes && JSON.parse(new TextDecoder().decode(bytes));
  }

  return { write, read, writeJson, readJson, list, removeWhere };
}
