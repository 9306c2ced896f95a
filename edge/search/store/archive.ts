/** The products themselves, as lines of JSON, deflated a few at a time so that one reads fast. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Product } from "../../../shared/product.ts";
import { Lists } from "./column.ts";
import type { ArchiveArrays } from "./layout.ts";

const BLOCK_PRODUCTS = 8;

export function archiveWriter() {
  const blocks = new Lists(Uint8Array);
  let lines: string[] = [];
  let characters = 0;

  function flush(): void {
    if (lines.length > 0) blocks.add(deflateRawSync(lines.join("\n"), { level: 3 }));
    lines = [];
  }

  return {
    add(product: Product): void {
      const line = JSON.stringify(product);
      characters += line.length;
      if (lines.push(line) === BLOCK_PRODUCTS) flush();
    },
    characters: (): number => characters,
    finish() {
      flush();
      return { blocks: blocks.values, blockStarts: blocks.starts };
    },
  };
}

export function productAt(archive: ArchiveArrays, doc: number): Product {
  return JSON.parse(linesAround(archive, doc)[doc % BLOCK_PRODUCTS]!);
}

/** Every product but those marked in `gone`. */
export function* productsIn(archive: ArchiveArrays, gone?: Uint8Array): Generator<Product> {
  const end = (archive.blockStarts.length - 1) * BLOCK_PRODUCTS;
  for (let first = 0; first < end; first += BLOCK_PRODUCTS) {
    for (const [at, line] of linesAround(archive, first).entries()) {
      if (!gone?.[first + at]) yield JSON.parse(line);
    }
  }
}

function linesAround({ blocks, blockStarts }: ArchiveArrays, doc: number): string[] {
  const block = Math.floor(doc / BLOCK_PRODUCTS);
  const deflated = blocks.subarray(blockStarts[block], blockStarts[block + 1]);
  return inflateRawSync(deflated).toString().split("\n");
}
