// A backup is lines of text: a header, pages of KV entries, and an end. Each page and the end are
// sealed with their place in the file, so nothing can be read, altered, dropped or moved.
import { Buffer } from "node:buffer";
import { promisify } from "node:util";
import { serialize } from "node:v8";
import { gunzip, gzip } from "node:zlib";
import { parse, stringify } from "devalue";
import { z } from "zod";
import { Refusal } from "../refusal.ts";
import type { Vault } from "../storage/vault.ts";

// One page is restored in one commit, which KV limits to 800 KiB, 80 KiB of keys and 1,000 entries.
const PAGE_BYTES = 600_000;
const PAGE_ENTRIES = 200;
const MAX_LINE_CHARACTERS = 2_000_000;

/** How the last line of a whole backup begins. */
export const END = "end ";
const PAGE = "page ";

const Header = z.object({ type: z.literal("lintel-backup"), format: z.number(), id: z.uuid() });

export type Entry = { key: Deno.KvKey; value: unknown };

const placeOf = (id: string, index: number, kind: string) => `backup ${id} ${index} ${kind}`;
const refuse = (reason: string) => new Refusal(400, "bad_backup", `Cannot restore: ${reason}.`);

/** Not V8's own format, which an older Deno cannot read. JSON's escapes keep lone surrogates. */
function pack(page: Entry[]): string {
  const KvU64 = (value: unknown) => value instanceof Deno.KvU64 && String(value.value);
  return JSON.stringify(stringify(page, { KvU64 }));
}

function unpack(text: string): Entry[] {
  return parse(JSON.parse(text), { KvU64: (digits: string) => new Deno.KvU64(BigInt(digits)) });
}

async function* paged(entries: AsyncIterable<Entry>): AsyncGenerator<Entry[]> {
  let page: Entry[] = [];
  let size = 0;
  for await (const { key, value } of entries) {
    page.push({ key, value });
    size += serialize([key, value]).length;
    if (size < PAGE_BYTES && page.length < PAGE_ENTRIES) continue;
    yield page;
    [page, size] = [[], 0];
  }
  if (page.length > 0) yield page;
}

export async function* writeBackup(vault: Vault, entries: AsyncIterable<Entry>, now: number) {
  const id = crypto.randomUUID();
  const time = new Date(now).toISOString();
  yield `${JSON.stringify({ type: "lintel-backup", format: 1, id, time })}\n`;
  let index = 0;
  for await (const page of paged(entries)) {
    const packed = await promisify(gzip)(pack(page));
    yield `${PAGE}${vault.seal(placeOf(id, index++, PAGE), packed.toString("base64"))}\n`;
  }
  yield `${END}${vault.seal(placeOf(id, index, END), "end")}\n`;
}

async function* linesOf(file: AsyncIterable<Uint8Array>): AsyncGenerator<string, undefined> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of file) {
    const [first, ...others] = decoder.decode(chunk, { stream: true }).split("\n");
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? "";
    yield* lines.map((line) => line.trim()).filter(Boolean);
    if (rest.length > MAX_LINE_CHARACTERS) throw refuse("the file is not a Lintel backup");
  }
  if (rest.trim()) yield rest.trim();
}

/** Reads the header. `pages` throws, rather than ends, unless the file is whole. */
export async function readBackup(vault: Vault, file: AsyncIterable<Uint8Array>) {
  const lines = linesOf(file);
  const first = await new Response((await lines.next()).value).json().catch(() => undefined);
  const header = Header.safeParse(first).data;
  if (!header) throw refuse("the file is not a Lintel backup");
  const { id, format } = header;
  if (format !== 1) throw refuse(`the backup has format ${format}, and this edge reads format 1`);

  async function* pages(): AsyncGenerator<Entry[]> {
    let index = 0;
    for await (const line of lines) {
      const kind = line.startsWith(END) ? END : PAGE;
      const text = vault.open(placeOf(id, index++, kind), line.slice(kind.length));
      if (text === undefined) {
        const otherKey = index === 1 ? ", or was made with another LINTEL_ENCRYPTION_KEY" : "";
        throw refuse(`the backup is cut off or damaged at line ${index + 1}${otherKey}`);
      }
      if (kind === END) return;
      const page = await promisify(gunzip)(Buffer.from(text, "base64"));
      yield unpack(page.toString());
    }
    throw refuse(`the backup is cut off after line ${index + 1}`);
  }

  return { id, pages: pages() };
}
