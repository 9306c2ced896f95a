import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { run } from "../support/process.ts";
import { CACHE } from "./releases.ts";
import { type Installation, SCRIPTS, socket } from "./site.ts";

/** Compiling WordPress and WooCommerce takes most of a run, so all shops share the result. */
const OPCODES = join(CACHE, "opcodes");

/** Runs PHP inside WordPress, in a process of its own, so that it takes none of the shop's workers. */
export async function runPhp<T>(
  { folder, site, url }: Installation,
  code: string,
  input: unknown = null,
  { installing = false }: { installing?: boolean } = {},
): Promise<T> {
  await mkdir(OPCODES, { recursive: true });
  const settings = [
    "opcache.enable_cli=1",
    `opcache.file_cache=${OPCODES}`,
    "opcache.file_cache_only=1",
    `opcache.blacklist_filename=${join(folder, "php.uncached")}`,
  ];
  const result = join(folder, `${crypto.randomUUID()}.json`);
  const output = await run(
    "php",
    [
      ...settings.flatMap((setting) => ["-d", setting]),
      join(SCRIPTS, "run.php"),
    ],
    { input: JSON.stringify({ site, url, code, input, installing, result }) },
  );
  const json = await Deno.readTextFile(result).catch(() => {
    throw new Error(`PHP exited without returning:\n${output}`);
  });
  await Deno.remove(result);
  return JSON.parse(json);
}

export type Row = Record<string, string | null>;

/** Runs one or more statements, and gives the rows of the last. */
export async function runSql(
  folder: string,
  query: string,
  database = "shop",
): Promise<Row[]> {
  const args = [join(SCRIPTS, "sql.php"), socket(folder, "mariadb"), database];
  return JSON.parse(await run("php", args, { input: query }));
}
