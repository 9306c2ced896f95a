// Plain Node with no dependencies, because it runs before anything is installed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

/**
 * When a file was last changed, or 0 if it is missing.
 * @param {string} file
 */
export function changedAt(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/**
 * Installs a folder's npm packages, unless they were installed after its lock file last changed.
 * @param {string} folder
 */
export async function install(folder) {
  const installed = changedAt(join(folder, "node_modules/.package-lock.json"));
  if (installed >= changedAt(join(folder, "package-lock.json"))) return;

  console.error(`Installing npm packages in ${folder}`);
  const npm = spawn("npm ci --include=dev --no-audit --no-fund --loglevel=error", {
    cwd: folder,
    // On Windows, npm is a batch file.
    shell: true,
    // Standard output is left to the command that was asked for.
    stdio: ["ignore", 2, 2],
  });
  const [status] = await once(npm, "close");
  if (status !== 0) throw new Error(`npm ci ended with status ${status} in ${folder}`);
}

const self = fileURLToPath(import.meta.url);
if (realpathSync(process.argv[1] ?? ".") === self) await install(dirname(dirname(self)));
