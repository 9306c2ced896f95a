// Lintel beside a real WooCommerce, on the same products, in one run. See docs/performance.md.
import { parseArgs } from "node:util";
import { z } from "zod";
import { ROOT, run } from "../support/process.ts";
import { buying } from "./buying.ts";
import { features } from "./features.ts";
import type { Row } from "./rig.ts";
import { largeCatalog, manySites } from "./scale.ts";
import { besideWooCommerce } from "./woocommerce.ts";

const SUITES = {
  woocommerce: besideWooCommerce,
  catalog: largeCatalog,
  sites: manySites,
  features,
  buying,
};

const Count = z.coerce.number().int().positive();
const Options = z.object({
  suite: z.enum(Object.keys(SUITES)).default("woocommerce"),
  seed: Count.default(1),
  products: Count.default(10_000),
  callers: Count.default(16),
  seconds: Count.default(10),
});

const flags = Object.keys(Options.shape).map((name) => [name, { type: "string" }]);
const { values } = parseArgs({
  options: { ...Object.fromEntries(flags), json: { type: "boolean" } },
});
const { data: options, error } = Options.safeParse(values);
if (error) {
  console.error(z.prettifyError(error));
  Deno.exit(2);
}

function withRatio({ work, unit, lintel, beside, wrong }: Row) {
  const round = (value) => value && Number(value.toPrecision(3));
  const ratio = beside && (unit === "/s" ? lintel / beside : beside / lintel);
  return { work, unit, lintel: round(lintel), beside: round(beside), ratio: round(ratio), wrong };
}

await run("node", [".ci/bundle.mjs"], { cwd: ROOT });
const rows = [];
for await (const measured of SUITES[options.suite](options)) {
  rows.push(withRatio(measured));
  const { work, unit, lintel, beside, ratio, wrong } = rows.at(-1);
  const comparison = beside ? `${ratio}×`.padStart(8) + `  beside ${beside} ${unit}` : "";
  const line = `${work.padEnd(52)}${`${lintel} ${unit}`.padStart(11)}${comparison}`;
  if (!values.json) console.log(wrong ? `${line}  (${wrong} wrong answers, not counted)` : line);
}
if (values.json) console.log(JSON.stringify({ options, rows }, null, 2));
