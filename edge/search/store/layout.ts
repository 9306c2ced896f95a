/**
 * A segment is stored as the length of its header (4 bytes), the header as JSON, and then named arrays of
 * little-endian numbers, each aligned so that it can be used where it lies.
 */
import { z } from "zod";
import { Category } from "../../../shared/product.ts";

/** Covers the header and the `ARCHIVE` arrays, from which all the others can be made again. */
const FORMAT = 1;
/** Raise this with any change to the `DERIVED` arrays or to what goes in them, cards included. */
export const ANALYSER = 1;

const ARCHIVE = { blocks: Uint8Array, blockStarts: Uint32Array };
const DERIVED = {
  cards: Uint8Array,
  cardStarts: Uint32Array,
  flags: Uint8Array,
  places: Float64Array,
  price: Float64Array,
  created: Float64Array,
  sales: Float64Array,
  prices: Float64Array,
  priceStarts: Uint32Array,
  termSlots: Uint32Array,
  termHashes: Float64Array,
  postingStarts: Uint32Array,
  postingDocs: Uint16Array,
  postingSignals: Uint16Array,
  words: Uint8Array,
  wordStarts: Uint32Array,
  wordLetters: Uint32Array,
  wordLengths: Uint8Array,
};
const ALL = { ...ARCHIVE, ...DERIVED };

type Layout = Record<string, (typeof ALL)[keyof typeof ALL]>;
type Views<Of extends Layout> = { [Name in keyof Of]: Of[Name]["prototype"] };
export type ArchiveArrays = Views<typeof ARCHIVE>;
export type Arrays = Views<typeof ALL>;

const Header = z.object({
  format: z.literal(FORMAT),
  analyser: z.int(),
  categories: z.array(Category),
  /** Each array's byte offset from the end of the header, and its number of elements. */
  arrays: z.record(z.string(), z.tuple([z.int(), z.int()])),
});

const LENGTH_BYTES = 4;
const ALIGNMENT = 8;
const aligned = (offset: number) => Math.ceil(offset / ALIGNMENT) * ALIGNMENT;

/** A segment whose arrays have the given lengths and are still to be filled. */
export function allocateSegment(
  categories: Category[],
  lengths: Record<string, number>,
): Uint8Array {
  const arrays: z.infer<typeof Header>["arrays"] = {};
  let size = 0;
  for (const [name, { BYTES_PER_ELEMENT }] of Object.entries(ALL)) {
    arrays[name] = [size, lengths[name]!];
    size = aligned(size + lengths[name]! * BYTES_PER_ELEMENT);
  }
  const json = JSON.stringify({ format: FORMAT, analyser: ANALYSER, categories, arrays });
  const header = new TextEncoder().encode(json);
  const bytes = new Uint8Array(aligned(LENGTH_BYTES + header.length) + size);
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  bytes.set(header, LENGTH_BYTES);
  return bytes;
}

export function readSegment(given: Uint8Array) {
  const bytes = given.byteOffset % ALIGNMENT === 0 ? given : new Uint8Array(given);
  const headerEnd = LENGTH_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const json = new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, headerEnd));
  const parsed = Header.safeParse(JSON.parse(json));
  if (!parsed.success) {
    throw new Error(`Cannot open a search index that is not in format ${FORMAT}`, {
      cause: parsed.error,
    });
  }
  const { analyser, categories, arrays } = parsed.data;

  function views<Of extends Layout>(layout: Of): Views<Of> {
    const entries = Object.entries(layout).map(([name, View]) => {
      const [offset, length] = arrays[name] ?? [Infinity, 0];
      const start = aligned(headerEnd) + offset;
      if (start + length * View.BYTES_PER_ELEMENT > bytes.length) {
        throw new Error(`Cannot open a search index that is cut short: "${name}" is missing`);
      }
      // Segments are never in shared memory.
      return [name, new View(bytes.buffer as ArrayBuffer, bytes.byteOffset + start, length)];
    });
    return Object.fromEntries(entries);
  }

  return { analyser, categories, archive: () => views(ARCHIVE), arrays: () => views(ALL) };
}

const decoder = new TextDecoder();

/** One of the texts that lie end to end in `bytes`. */
export function textAt(bytes: Uint8Array, starts: Uint32Array, at: number): string {
  return decoder.decode(bytes.subarray(starts[at], starts[at + 1]));
}
