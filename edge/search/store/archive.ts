/** The products themselves, as lines of JSON, deflated a few at a time so that one reads fast. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Product } from "../../../shared/product.ts";
import { Column, Lists } from "./column.ts";
import type { ArchiveArrays } from "./snapshot.ts";

const BLOCK_PRODUCTS = 8;

export function archiveWriter() {
  const blocks = new Lists(Uint8Array);
  const superseded = new Column(Uint8Array);
  let lines: string[] = [];

  function flush(): void {
    if (lines.length > 0) blocks.add(deflateRawSync(lines.join("\n"), { level: 3 }));
    lines = [];
  }

  return {
    add(product: Product): void {
      superseded.push(0);
      if (lines.push(JSON.stringify(product)) === BLOCK_PRODUCTS) flush();
    },
    /** Marks a product that came again later under the same id. */
    supersede: (doc: number) => superseded.set(doc, 1),
    finish() {
      flush();
      return { blocks: blocks.values, blockStarts: blocks.starts, superseded };
    },
  };
}

export function productAt(archive: ArchiveArrays, doc: number): Product {
  return JSON.parse(linesAround(archive, doc)[doc % BLOCK_PRODUCTS]!);
}

/** Every product but those marked in `gone`. */
export function* productsIn(archive: ArchiveArrays, gone: Uint8Array): Generator<Product> {
  for (let first = 0; first < gone.length; first += BLOCK_PRODUCTS) {
    for (const [at, line] of linesAround(archive, first).entries()) {
      if (!gone[first + at]) yield JSON.parse(line);
    }
  }
}

function linesAround({ blocks, blockStarts }: ArchiveArrays, doc: number): string[] {
  const block = Math.floor(doc / BLOCK_PRODUCTS);
  const deflated = blocks.subarray(blockStarts[block], blockStarts[block + 1]);
  return inflateRawSync(deflated).toString().split("\n");
}
