import { existsSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../shop/releases.ts";
import { run } from "../support/process.ts";

/** What Deno Deploy's documentation says that it runs. */
export const OLDEST_DENO = "2.5.0";

/** The program, which npm installs into the cache folder on first use. */
export async function oldestDeno(): Promise<string> {
  const folder = join(CACHE, `deno-${OLDEST_DENO}`);
  const program = join(folder, "node_modules/deno/deno");
  if (existsSync(program)) return program;
  await run("npm", ["install", "--prefix", folder, "--no-audit", `deno@${OLDEST_DENO}`]);
  // npm may have skipped the script that puts the program in place. The launcher does it too.
  await run(join(folder, "node_modules/.bin/deno"), ["--version"]);
  return program;
}
