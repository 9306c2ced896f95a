/** `npm test`: every check and every test, with independent steps side by side. */
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { findProgram, ROOT, run, temporaryFolder } from "../tests/support/process.ts";
import { changedAt, install } from "./install.mjs";
import { packagePlugin, PLUGIN } from "./plugin.ts";
import { type Outcome, readJUnit, summarise } from "./report.ts";

const DENO = Deno.execPath();
Deno.env.set("DENO_NO_UPDATE_CHECK", "1");

/** Runs one step, and prints its output only if it fails. */
async function check(name: string, step: () => Promise<unknown>): Promise<Outcome> {
  const started = Date.now();
  const elapsed = () => `${Math.round((Date.now() - started) / 1000)}s`;
  try {
    await step();
    console.log(`${name} ... ok (${elapsed()})`);
    return { name, result: "passed" };
  } catch (error) {
    console.log(`${name} ... FAILED (${elapsed()})\n${error}`);
    return { name, result: "failed" };
  }
}

/** A checker runs at low priority, so that it cannot make a test miss a deadline. */
function checker(name: string, cwd: string, command: string[], ready?: Promise<unknown>) {
  return check(name, async () => {
    await ready;
    await run("nice", command, { cwd });
  });
}

function denoChecks(): Promise<Outcome>[] {
  const source = globSync(
    ["{edge,shared}/**/*.ts", ".ci/*.ts"],
    { cwd: ROOT },
  ).filter((file) => !file.endsWith(".test.ts"));
  return [
    checker("deno fmt", ROOT, [DENO, "fmt", "--check"]),
    checker("deno lint", ROOT, [DENO, "lint"]),
    checker("deno check", ROOT, [DENO, "check", "--quiet", ...source]),
  ];
}

async function installPhpTools(): Promise<void> {
  const installed = join(PLUGIN, "vendor/autoload.php");
  if (changedAt(installed) >= changedAt(join(PLUGIN, "composer.json"))) return;
  await run("composer", ["update", "--no-interaction", "--no-progress"], { cwd: PLUGIN });
  // Composer leaves alone a file that it would not change.
  await Deno.utime(installed, new Date(), new Date());
}

function phpChecks(): (Outcome | Promise<Outcome>)[] {
  const checks = Object.entries({
    PHP_CodeSniffer: ["vendor/bin/phpcs"],
    PHPStan: ["vendor/bin/phpstan", "analyse", "--no-progress", "--memory-limit=2G"],
  });
  if (!findProgram("php") || !findProgram("composer")) {
    const needs = "PHP and Composer (apt-get install php-cli php-xml composer)";
    return checks.map(([name]) => ({ name: `${name} (needs ${needs})`, result: "skipped" }));
  }
  const ready = installPhpTools();
  return checks.map(([name, command]) => checker(name, PLUGIN, command, ready));
}

async function denoTest(args: string[]): Promise<Outcome[]> {
  await using folder = await temporaryFolder();
  const report = join(folder.path, "junit.xml");
  const { success } = await new Deno.Command(DENO, {
    args: ["test", "-A", "--no-check", `--junit-path=${report}`, ...args],
    cwd: ROOT,
    stdin: "null",
  }).spawn().status;
  const outcomes = existsSync(report) ? readJUnit(await Deno.readTextFile(report)) : [];
  // A file that cannot be loaded fails the run without failing a test.
  const explained = success || outcomes.some(({ result }) => result === "failed");
  return explained ? outcomes : [...outcomes, { name: "deno test", result: "failed" }];
}

async function everything(): Promise<Outcome[]> {
  const adminTools = install(PLUGIN);
  const checks = Promise.all([
    ...denoChecks(),
    ...phpChecks(),
    checker("admin UI lint", PLUGIN, ["npm", "run", "lint"], adminTools),
    checker("admin UI types", PLUGIN, ["npm", "run", "types"], adminTools),
  ]);
  // A browser test uploads the zip.
  const zip = await check("dist/lintel.zip", () => adminTools.then(packagePlugin));
  // Deno takes any file named test.ts for a test, and this one would then start itself for ever.
  const tests = await denoTest(["--parallel", "--ignore=.ci/test.ts,tests/long,wp-plugin,dist"]);
  return [...await checks, zip, ...tests];
}

if (import.meta.main) {
  const { values } = parseArgs({ args: Deno.args, options: { long: { type: "boolean" } } });
  const outcomes = values.long ? await denoTest(["tests/long"]) : await everything();
  console.log(`\n${summarise(outcomes)}`);
  Deno.exitCode = outcomes.some(({ result }) => result === "failed") ? 1 : 0;
}
