import { type Zippable, zipSync } from "fflate";
import { globSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "../tests/support/process.ts";
import { changedAt, install } from "./install.mjs";

export const PLUGIN = join(ROOT, "wp-plugin");

function pluginFiles(...patterns: string[]): string[] {
  return globSync(patterns, { cwd: PLUGIN })
    .filter((name) => statSync(join(PLUGIN, name)).isFile())
    .sort();
}

function lastChange(...patterns: string[]): number {
  return Math.max(0, ...pluginFiles(...patterns).map((name) => changedAt(join(PLUGIN, name))));
}

/** Builds wp-plugin/build/, unless it is newer than all that it is made from. */
export async function buildAdmin(): Promise<void> {
  const sources = ["src/**", "../shared/*.ts", "package*.json", "*.{js,cjs}"];
  if (lastChange("build/**") > lastChange(...sources)) return;
  await install(PLUGIN);
  await run("npm", ["run", "build"], { cwd: PLUGIN });
}

/** Writes dist/lintel.zip, which is the same to the byte for the same files, and gives its path. */
export async function packagePlugin(): Promise<string> {
  await buildAdmin();
  const entries: Zippable = { "lintel/LICENSE": await Deno.readFile(join(ROOT, "LICENSE")) };
  for (const name of pluginFiles("*.php", "readme.txt", "{includes,build,languages}/**")) {
    entries[`lintel/${name}`] = await Deno.readFile(join(PLUGIN, name));
  }
  const zip = join(ROOT, "dist/lintel.zip");
  await Deno.mkdir(join(ROOT, "dist"), { recursive: true });
  await Deno.writeFile(zip, zipSync(entries, { level: 9, mtime: new Date(2025, 0, 1) }));
  return zip;
}
