// Builds dist/lintel.js, since Deno will not run TypeScript from inside node_modules.
import { copyFile } from "node:fs/promises";
import { build } from "esbuild";

await build({
  entryPoints: ["edge/cli/main.ts"],
  outfile: "dist/lintel.js",
  bundle: true,
  format: "esm",
  platform: "node",
  logLevel: "warning",
  // undici is CommonJS: it requires Node's modules, and expects Node's timers as globals.
  banner: {
    js: `import { Buffer } from "node:buffer";
import { createRequire } from "node:module";
import { clearImmediate, clearTimeout, setImmediate, setTimeout } from "node:timers";
const require = createRequire(import.meta.url);`,
  },
});
await copyFile("edge/cli/sample-shop.csv", "dist/sample-shop.csv");
