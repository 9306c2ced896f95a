import type { Category, Product } from "../../shared/product.ts";
import { pause } from "../pace.ts";
import { categoryTree } from "./categories.ts";
import { archiveWriter } from "./store/archive.ts";
import { factsWriter } from "./store/facts.ts";
import { postingsWriter } from "./store/postings.ts";
import { allocateSegment, readSegment } from "./store/layout.ts";
import { vocabularyColumns } from "./store/vocabulary.ts";
import { signalsOf } from "./terms.ts";

/** Of products as JSON: some 12,000 usual ones. It bounds the memory that indexing takes. */
const SEGMENT_CHARACTERS = 16_000_000;
/** A product is known by 16 bits. That leaves room for a page that is added past this. */
const SEGMENT_PRODUCTS = 50_000;

/** Indexes products, whose ids all differ, as one segment: the same bytes for the same input. */
export function segmentWriter(categories: Category[]) {
  const tree = categoryTree(categories);
  const [archive, facts, postings] = [archiveWriter(), factsWriter(), postingsWriter()];
  const vocabulary = new Set<string>();
  const size = () => facts.columns.flags.length;

  async function add(product: Product): Promise<void> {
    if (size() === 2 ** 16) throw new RangeError("Cannot add a product to a segment that is full");
    archive.add(product);
    facts.add(product);
    await postings.add(signalsOf(product, tree, vocabulary));
    await pause();
  }

  async function finish(): Promise<Uint8Array> {
    const words = await vocabularyColumns(vocabulary);
    const columns = { ...archive.finish(), ...facts.columns, ...words };
    const lengths = Object.entries(columns).map(([name, { length }]) => [name, length]);
    const bytes = allocateSegment(categories, {
      ...Object.fromEntries(lengths),
      ...postings.lengths(),
    });
    const arrays = readSegment(bytes).arrays();

    await postings.moveTo(arrays);
    let name: keyof typeof columns;
    for (name in columns) await columns[name].moveTo(arrays[name]);
    return bytes;
  }

  function isFull(): boolean {
    return archive.characters() >= SEGMENT_CHARACTERS || size() >= SEGMENT_PRODUCTS;
  }

  return { add, finish, isFull };
}

/** At least one segment, each made only once the one before has been taken. */
export async function* buildSegments(
  products: Iterable<Product>,
  categories: Category[],
): AsyncGenerator<Uint8Array> {
  let writer = segmentWriter(categories);
  for (const product of products) {
    if (writer.isFull()) {
      yield await writer.finish();
      writer = segmentWriter(categories);
    }
    await writer.add(product);
  }
  yield await writer.finish();
}

export function buildIndex(
  products: Iterable<Product>,
  categories: Category[],
): Promise<Uint8Array[]> {
  return Array.fromAsync(buildSegments(products, categories));
}
