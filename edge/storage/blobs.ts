import { Buffer } from "node:buffer";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Clock } from "../../shared/clock.ts";
import { release } from "../memory.ts";
import { pause } from "../pace.ts";

// KV takes 64 KiB a value, and 800 KiB or 1,000 mutations a commit. Each chunk is compressed on its
// own, so that a large blob is never in memory twice, and other calls run between its pieces.
const CHUNK_BYTES = 64_000;
const CHUNKS_PER_WRITE = 12;
const CHUNKS_PER_READ = 256;
const CHUNKS_PER_DELETE = 900;
/** Level 1 would grow what is already compressed past the size of a value. */
const DEFLATE = { level: 2 };

export interface BlobEntry {
  format: 1;
  name: string;
  /** False while it is being written, and for good if the writer was cut off. */
  complete: boolean;
  writtenAt: number;
}

/** A name ends in the blob's size, so that reading needs no round trip to learn it. */
function sizeOf(name: string): { bytes: number; chunks: number } {
  const bytes = Number(name.slice(name.lastIndexOf("/") + 1));
  return { bytes, chunks: Math.max(Math.ceil(bytes / CHUNK_BYTES), 1) };
}

function* spans(length: number, step: number): Generator<{ first: number; end: number }> {
  for (let first = 0; first < length; first += step) {
    yield { first, end: Math.min(first + step, length) };
  }
}

/** Compressed values of any size, a folder of them for each site. A blob is never rewritten. */
export type Blobs = ReturnType<typeof createBlobs>;

export function createBlobs({ kv, clock }: { kv: Deno.Kv; clock: Clock }) {
  /** Gives the new blob's name, which begins with `kind`. */
  async function write(site: string, kind: string, bytes: Uint8Array): Promise<string> {
    const name = `${kind}/${crypto.randomUUID()}/${bytes.length}`;
    const { chunks } = sizeOf(name);
    for (const { first, end } of spans(chunks, CHUNKS_PER_WRITE)) {
      const entry: BlobEntry = { format: 1, name, complete: end === chunks, writtenAt: clock() };
      const commit = kv.atomic().set(["blobs", site, name], entry);
      for (let n = first; n < end; n++) {
        const chunk = bytes.subarray(n * CHUNK_BYTES, (n + 1) * CHUNK_BYTES);
        commit.set(["chunks", site, name, n], new Uint8Array(deflateRawSync(chunk, DEFLATE)));
        await pause();
      }
      await commit.commit();
    }
    return name;
  }

  /** Undefined once it has been removed. */
  async function read(site: string, name: string): Promise<Uint8Array | undefined> {
    const { bytes, chunks } = sizeOf(name);
    const whole = new Uint8Array(bytes);
    const options = { batchSize: CHUNKS_PER_READ, limit: chunks };
    let count = 0;
    for await (
      const { value } of kv.list<Uint8Array>({ prefix: ["chunks", site, name] }, options)
    ) {
      const chunk = inflateRawSync(value, { chunkSize: CHUNK_BYTES + 1 });
      whole.set(chunk, count++ * CHUNK_BYTES);
      release(value, chunk);
      await pause();
    }
    return count === chunks ? whole : undefined;
  }

  function list(site: string): Promise<BlobEntry[]> {
    const entries = kv.list<BlobEntry>({ prefix: ["blobs", site] }, { batchSize: 500 });
    return Array.fromAsync(entries, (entry) => entry.value);
  }

  async function removeWhere(site: string, doomed: (entry: BlobEntry) => boolean): Promise<void> {
    for (const { name } of (await list(site)).filter(doomed)) {
      const { chunks } = sizeOf(name);
      for (const { first, end } of spans(chunks, CHUNKS_PER_DELETE)) {
        const commit = kv.atomic();
        for (let n = first; n < end; n++) commit.delete(["chunks", site, name, n]);
        if (end === chunks) commit.delete(["blobs", site, name]);
        await commit.commit();
      }
    }
  }

  function writeJson(site: string, kind: string, value: unknown): Promise<string> {
    return write(site, kind, Buffer.from(JSON.stringify(value)));
  }

  async function readJson<T>(site: string, name: string): Promise<T | undefined> {
    const bytes = await read(site, name);
    return bytes && JSON.parse(new TextDecoder().decode(bytes));
  }

  return { write, read, writeJson, readJson, list, removeWhere };
}
