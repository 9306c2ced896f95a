/** `npm run shop`: a throwaway WooCommerce shop with the plugin, connected to a local edge. */
import { parseArgs } from "node:util";
import { z } from "zod";
import { buildAdmin } from "../../.ci/plugin.ts";
import { startEdge } from "../support/edge.ts";
import { freePort } from "../support/process.ts";
import { downloadMissingReleases } from "./download.ts";
import { DEFAULT_PRODUCTS, type GeneratedProduct, generateProducts } from "./generate.ts";
import { startShop } from "./native.ts";
import { startPlayground } from "./playground.ts";
import { present } from "./present.ts";
import { seedProducts } from "./seed.ts";

function wholeNumber(flag: string, low: number, high: number) {
  const error = ({ input }: { input?: unknown }) =>
    `${flag} must be a whole number from ${low} to ${high}, not "${input}".`;
  return z.string()
    .refine(
      (text) => /^\d+$/.test(text) && Number(text) >= low && Number(text) <= high,
      { error },
    )
    .transform(Number);
}

const Options = z.object({
  native: z.boolean().default(false),
  port: wholeNumber("--port", 1, 65_535).optional(),
  products: wholeNumber("--products", 0, 100_000).default(DEFAULT_PRODUCTS),
});

function readOptions(): z.infer<typeof Options> {
  const { values } = parseArgs({
    args: Deno.args,
    options: {
      native: { type: "boolean" },
      port: { type: "string" },
      products: { type: "string" },
    },
  });
  const { data, error } = Options.safeParse(values);
  if (error) {
    throw new Error(error.issues.map(({ message }) => message).join("\n"));
  }
  return data;
}

async function startNative(port: number, products: GeneratedProduct[]) {
  const shop = await startShop({ port });
  await seedProducts(shop, products);
  return shop;
}

try {
  const { native, port, products } = readOptions();
  await downloadMissingReleases();
  console.error("Preparing the admin screen");
  await buildAdmin();
  console.error(`Starting a shop with ${products} products`);
  const start = native ? startNative : startPlayground;
  await using shop = await start(freePort(port), generateProducts(1, products));
  await using edge = await startEdge();
  await present(shop.url, edge);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  Deno.exit(1);
}
