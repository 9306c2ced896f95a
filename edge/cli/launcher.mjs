#!/usr/bin/env node
// Runs the bundled command under the Deno that npm installed. Deno's own launcher would leave the
// server running when it is itself sent SIGTERM, so this one starts the binary and forwards signals.
import { spawn } from "node:child_process";
import process from "node:process";
import { fileURLToPath } from "node:url";
import installer from "deno/install_api.cjs";

const bundle = fileURLToPath(new URL("../../dist/lintel.js", import.meta.url));
const flags = ["--allow-all", "--no-config", "--no-lock", "--unstable-kv", "--unstable-cron"];
// On a large machine V8 would let a hundred megabytes of garbage gather between collections.
flags.push("--v8-flags=--max-semi-space-size=8");

// npm runs a script in the package's folder, but relative paths mean where the command was typed.
const viaNpmStart = process.env.npm_package_name === "lintel" &&
  process.env.npm_lifecycle_event === "start";

const deno = spawn(installer.runInstall(), ["run", ...flags, bundle, ...process.argv.slice(2)], {
  cwd: viaNpmStart ? process.env.INIT_CWD : undefined,
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" },
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => deno.kill(signal));
deno.on("exit", (code) => process.exit(code ?? 1));

// npm passes a signal to the shell that it runs this in, and some shells die without passing it on.
if (viaNpmStart || process.env.npm_lifecycle_event === "npx") {
  const shell = process.ppid;
  setInterval(() => process.ppid === shell || deno.kill("SIGTERM"), 100);
}
