import type { Category, Product } from "../../shared/product.ts";
import { categoryTree } from "./categories.ts";
import { archiveWriter } from "./store/archive.ts";
import { factsWriter } from "./store/facts.ts";
import { pause } from "./store/pace.ts";
import { postingsWriter } from "./store/postings.ts";
import { allocateSnapshot, readSnapshot } from "./store/snapshot.ts";
import { vocabularyColumns } from "./store/vocabulary.ts";
import { signalsOf } from "./terms.ts";

/** A self-contained snapshot, the same for the same input. A repeated id keeps the last. */
export async function buildIndex(
  products: Iterable<Product> | AsyncIterable<Product>,
  categories: Category[],
): Promise<Uint8Array> {
  const tree = categoryTree(categories);
  const [archive, facts, postings] = [archiveWriter(), factsWriter(), postingsWriter()];
  const vocabulary = new Set<string>();
  const docs = new Map<string, number>();
  let count = 0;

  for await (const product of products) {
    const earlier = docs.get(product.id);
    if (earlier !== undefined) archive.supersede(earlier);
    docs.set(product.id, count++);
    archive.add(product);
    facts.add(product);
    await postings.add(signalsOf(product, tree, vocabulary));
    await pause();
  }

  const columns = { ...archive.finish(), ...facts.columns, ...await vocabularyColumns(vocabulary) };
  const lengths = Object.entries(columns).map(([name, { length }]) => [name, length]);
  const bytes = allocateSnapshot(categories, {
    ...Object.fromEntries(lengths),
    ...postings.lengths(),
  });
  const arrays = readSnapshot(bytes).arrays();

  await postings.moveTo(arrays);
  let name: keyof typeof columns;
  for (name in columns) await columns[name].moveTo(arrays[name]);

  return bytes;
}
