import { pause } from "../../pace.ts";

type Numbers = Uint8Array | Uint16Array | Uint32Array | Float64Array;
type Page = Numbers & { buffer: ArrayBuffer };
type PageType = { new (buffer: ArrayBuffer): Page; BYTES_PER_ELEMENT: number };

const PAGE_BITS = 16;
const PAGE = 1 << PAGE_BITS;

/** A list of numbers that grows a page at a time, so that growing never copies it. */
export class Column {
  length = 0;
  #pages: Page[] = [];
  #Page: PageType;

  constructor(Page: PageType) {
    this.#Page = Page;
  }

  get(at: number): number {
    return this.#pages[at >>> PAGE_BITS]![at & (PAGE - 1)]!;
  }

  set(at: number, value: number): void {
    this.#pages[at >>> PAGE_BITS]![at & (PAGE - 1)] = value;
  }

  push(value: number): void {
    this.#openPage()[this.length++ & (PAGE - 1)] = value;
  }

  append(values: Numbers): void {
    for (let done = 0; done < values.length;) {
      const offset = this.length & (PAGE - 1);
      const part = values.subarray(done, done + PAGE - offset);
      this.#openPage().set(part, offset);
      this.length += part.length;
      done += part.length;
    }
  }

  /** For a last reading, in order: each page is freed once its last number is taken. */
  take(at: number): number {
    const value = this.get(at);
    if ((at + 1) % PAGE === 0) this.#pages[at >>> PAGE_BITS]!.buffer.resize(0);
    return value;
  }

  /** Copies the numbers out, freeing each page as it is done. */
  async moveTo(target: Numbers): Promise<void> {
    for (let at = 0; at < this.length; at += PAGE) {
      const page = this.#pages.shift()!;
      target.set(page.subarray(0, this.length - at), at);
      page.buffer.resize(0);
      await pause();
    }
  }

  #openPage(): Numbers {
    const bytes = PAGE * this.#Page.BYTES_PER_ELEMENT;
    // A resizable buffer gives its memory back to the system at once, not at some later collection.
    return this.#pages[this.length >>> PAGE_BITS] ??= new this.#Page(
      new ArrayBuffer(bytes, { maxByteLength: bytes }),
    );
  }
}

/** Lists of differing lengths, end to end: list `n` runs from `starts[n]` to `starts[n + 1]`. */
export class Lists {
  readonly values: Column;
  readonly starts = new Column(Uint32Array);

  constructor(Page: PageType) {
    this.values = new Column(Page);
    this.starts.push(0);
  }

  add(list: Numbers): void {
    this.values.append(list);
    this.starts.push(this.values.length);
  }
}
