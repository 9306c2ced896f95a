// Builds the package's command, since Deno will not run TypeScript from inside node_modules. With
// --deploy it builds Deno Deploy's entry point, which then starts sooner and needs no packages.
import { copyFile } from "node:fs/promises";
import process from "node:process";
import { build } from "esbuild";

const forDeploy = process.argv.includes("--deploy");

/** zod's translations are an eighth of the bundle, and would be parsed at every cold start. */
const englishOnly = {
  name: "english-only",
  setup: ({ onLoad }) => onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "" })),
};

await build({
  entryPoints: [forDeploy ? "edge/main.ts" : "edge/cli/main.ts"],
  outfile: forDeploy ? "dist/edge.js" : "dist/lintel.js",
  bundle: true,
  format: "esm",
  platform: "node",
  logLevel: "warning",
  plugins: [englishOnly],
  // undici is CommonJS: it requires Node's modules, and expects Node's timers as globals.
  banner: {
    js: `import { Buffer } from "node:buffer";
import { createRequire } from "node:module";
import { clearImmediate, clearTimeout, setImmediate, setTimeout } from "node:timers";
const require = createRequire(import.meta.url);`,
  },
});
if (!forDeploy) await copyFile("edge/cli/sample-shop.csv", "dist/sample-shop.csv");
