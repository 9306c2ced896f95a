import assert from "node:assert/strict";
import { startShop } from "../shop/native.ts";
import { generateProducts, seedProducts } from "../shop/seed.ts";
import { connect } from "../support/connect.ts";
import { startEdge } from "../support/edge.ts";
import { median, timed } from "./load.ts";
import { workload } from "./workload.ts";

export interface Options {
  seed: number;
  products: number;
  callers: number;
  seconds: number;
}

/** One measurement. Its ratio says how many times better it is than what it stands `beside`. */
export interface Row {
  work: string;
  unit: "/s" | "ms" | "MB" | "KB";
  lintel: number;
  beside?: number;
  wrong?: number;
}

export const EDGE = { bundled: true, env: { LINTEL_RATE_LIMITS: "off" } };

/** A real shop of generated products, and an edge that it is not yet connected to. */
export async function startRig({ seed, products: count }: Options) {
  const shop = await startShop({ workers: 4 });
  const edge = await startEdge(EDGE);
  const products = generateProducts(seed, count);
  const ids = [];
  for (let at = 0; at < count; at += 10_000) {
    ids.push(...await seedProducts(shop, products.slice(at, at + 10_000)));
  }
  const ask = workload(products, ids);
  return {
    shop,
    edge,
    ask,
    products,
    connect: async () => (await connect(shop, edge, { timeout: 3_600_000 })).endpoints,

    /** Milliseconds from starting the process to the first right answer. */
    async coldSearch(endpoint: string): Promise<number> {
      const times = [];
      for (let n = 0; n < 7; n++) {
        await edge.stop();
        times.push(
          await timed(async () => {
            await edge.restart();
            assert(await ask.search(endpoint)(n), `Wrong answer to "${ask.phrase(n)}"`);
          }),
        );
      }
      return median(times);
    },

    /** The most memory that the edge's process has held, in MB. */
    async peakMemory(): Promise<number> {
      const status = await Deno.readTextFile(`/proc/${edge.pid()}/status`);
      return Number(status.match(/^VmHWM:\s*(\d+)/m)![1]) / 1024;
    },

    async [Symbol.asyncDispose]() {
      await edge[Symbol.asyncDispose]();
      await shop[Symbol.asyncDispose]();
    },
  };
}
