/** `npm run wp-env`: the shop of `npm run shop`, in Docker, as .wp-env.json describes it. */
import { join } from "node:path";
import { install } from "../../.ci/install.mjs";
import { buildAdmin } from "../../.ci/plugin.ts";
import config from "../../.wp-env.json" with { type: "json" };
import { startEdge } from "../support/edge.ts";
import { ROOT, run } from "../support/process.ts";
import { downloadMissingReleases } from "./download.ts";
import { DEFAULT_PRODUCTS, generateProducts } from "./generate.ts";
import { present } from "./present.ts";

const HERE = import.meta.dirname!;

const wpEnv = (args: string[], input?: string) =>
  run(join(HERE, "node_modules/.bin/wp-env"), args, { cwd: ROOT, input });
const wp = (args: string[], input?: string) =>
  wpEnv(["run", "cli", "--", "wp", "--user=1", ...args], input);

await downloadMissingReleases();
await Promise.all([install(HERE), buildAdmin()]);

await using stack = new AsyncDisposableStack();
console.error("Starting wp-env");
await wpEnv(["start"]);
stack.defer(async () => void await wpEnv(["stop"]));

// Each run has a new edge, so it starts from a new shop.
await wpEnv(["reset"]);
await wp(["plugin", "activate", "woocommerce"]);
await wp(["eval-file", "wp-content/test-shop/provision.php"]);
await wp(["rewrite", "flush", "--hard"]);
await wp(
  [
    "eval",
    `require 'wp-content/test-shop/seed.php';
    Lintel\\Tests\\Seed\\seed( json_decode( stream_get_contents( STDIN ), true ) );`,
  ],
  JSON.stringify(generateProducts(1, DEFAULT_PRODUCTS)),
);
await wp(["plugin", "activate", "lintel"]);

const edge = stack.use(
  await startEdge({ port: config.config.LINTEL_TEST_EDGE_PORT }),
);
await present(`http://localhost:${config.port}`, edge);
