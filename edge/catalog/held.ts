import type { ProductIndex } from "../search/mod.ts";

/** A snapshot's index, whose memory is given back as soon as nobody holds it. */
export interface Held {
  index: Promise<ProductIndex>;
  hold(): Disposable;
}

/** The collector is too slow for this: a large catalog would lie beside the one that replaces it. */
export function held(index: Promise<ProductIndex>): Held {
  let opened: ProductIndex | undefined;
  let holders = 0;
  const letGo = () => void (--holders === 0 && opened?.release());
  return {
    index: index.then((index) => opened = index),
    hold() {
      holders++;
      return { [Symbol.dispose]: letGo };
    },
  };
}
