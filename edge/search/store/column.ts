import { pause } from "./pace.ts";

export type Numbers = Uint8Array | Uint16Array | Uint32Array | Float64Array;

const PAGE_BITS = 16;
const PAGE = 1 << PAGE_BITS;

/** A list of numbers that grows a page at a time, so that growing never copies it. */
export class Column {
  length = 0;
  #pages: Numbers[] = [];
  #Page: new (length: number) => Numbers;

  constructor(Page: new (length: number) => Numbers) {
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

  /** Copies the numbers out, letting go of each page as it is done. */
  async moveTo(target: Numbers): Promise<void> {
    for (let at = 0; at < this.length; at += PAGE) {
      target.set(this.#pages.shift()!.subarray(0, this.length - at), at);
      await pause();
    }
  }

  #openPage(): Numbers {
    return this.#pages[this.length >>> PAGE_BITS] ??= new this.#Page(PAGE);
  }
}

/** Lists of differing lengths, end to end: list `n` runs from `starts[n]` to `starts[n + 1]`. */
export class Lists {
  readonly values: Column;
  readonly starts = new Column(Uint32Array);

  constructor(Page: new (length: number) => Numbers) {
    this.values = new Column(Page);
    this.starts.push(0);
  }

  add(list: Numbers): void {
    this.values.append(list);
    this.starts.push(this.values.length);
  }
}
