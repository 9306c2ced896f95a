#!/usr/bin/env node
// Runs the bundled command under the Deno that npm installed. Deno's own launcher would leave the
// server running when it is itself sent SIGTERM, so this one starts the binary and forwards signals.
import { spawn } from "node:child_process";
import process from "node:process";
import { fileURLToPath } from "node:url";
import installer from "deno/install_api.cjs";
import { ENVIRONMENT, FLAGS } from "./runtime.mjs";

const bundle = fileURLToPath(new URL("../../dist/lintel.js", import.meta.url));

// npm runs a script in the package's folder, but relative paths mean where the command was typed.
const viaNpmStart = process.env.npm_package_name === "lintel" &&
  process.env.npm_lifecycle_event === "start";

const deno = spawn(installer.runInstall(), ["run", ...FLAGS, bundle, ...process.argv.slice(2)], {
  cwd: viaNpmStart ? process.env.INIT_CWD : undefined,
  stdio: "inherit",
  env: { ...process.env, ...ENVIRONMENT },
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => deno.kill(signal));
deno.on("exit", (code) => process.exit(code ?? 1));

// npm passes a signal to the shell that it runs this in, and some shells die without passing it on.
if (viaNpmStart || process.env.npm_lifecycle_event === "npx") {
  const shell = process.ppid;
  setInterval(() => process.ppid === shell || deno.kill("SIGTERM"), 100);
}
