import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** Every test edge has it, so that each can open what another has stored or backed up. */
export const ENCRYPTION_KEY = "an-encryption-key-that-is-only-for-tests";

export const ROOT = join(import.meta.dirname!, "../..");

/** The first of `names` that is installed. An ordinary user's PATH often lacks the sbin folders. */
export function findProgram(...names: string[]): string | undefined {
  const folders = [
    ...(Deno.env.get("PATH") ?? "").split(delimiter),
    "/usr/sbin",
    "/usr/local/sbin",
  ];
  return names.flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
}

/** A loopback port that nothing listens on: `wanted`, or by default any. */
export function freePort(wanted = 0): number {
  try {
    using listener = Deno.listen({ hostname: "127.0.0.1", port: wanted });
    return listener.addr.port;
  } catch (cause) {
    throw new Error(`Cannot listen on port ${wanted}: ${cause}`, { cause });
  }
}

/** Runs a program to its end and gives its standard output; throws all its output if it fails. */
export async function run(
  program: string,
  args: string[],
  { input = "", cwd }: { input?: string; cwd?: string } = {},
): Promise<string> {
  const child = spawn(program, args, { cwd });
  // A program that fails before reading its input is reported by its exit status.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, status] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    new Promise((resolve, reject) => child.on("close", resolve).on("error", reject)),
  ]);
  if (status !== 0) {
    throw new Error(
      `${program} ended with status ${status}:\n${stdout}${stderr}`,
    );
  }
  return stdout;
}

export interface Server extends AsyncDisposable {
  pid: number;
  stdout(): string;
  stderr(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

interface ServerOptions {
  ready(server: Server): boolean | Promise<boolean>;
  env?: Record<string, string>;
  timeout?: number;
}

/**
 * Becomes the server, leaving a watcher on our pipe. A line dismisses the watcher; end of file
 * means that this process died, even by SIGKILL, and the server must follow it.
 */
const WATCHED =
  `exec 3<&0; { read -r _ <&3 || kill $$; } >/dev/null 2>&1 & exec "$@" 3<&- </dev/null`;

/** Starts a long-running program that cannot outlive this process, and waits until it is ready. */
export async function startServer(
  program: string,
  args: string[],
  { ready, env, timeout = 60_000 }: ServerOptions,
): Promise<Server> {
  const child = spawn("sh", ["-c", WATCHED, "sh", program, ...args], {
    cwd: ROOT,
    env: { ...Deno.env.toObject(), DENO_NO_UPDATE_CHECK: "1", ...env },
  });
  let stdout = "";
  let stderr = "";
  let running = true;
  child.stdout.setEncoding("utf8").on("data", (chunk) => stdout += chunk);
  child.stderr.setEncoding("utf8").on("data", (chunk) => stderr += chunk);
  child.stdin.on("error", () => {});
  const closed = new Promise((resolve) => child.on("close", resolve)).then(() => running = false);

  async function stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (!child.stdin.writableEnded) child.stdin.end("\n");
    if (running) child.kill(signal);
    await closed;
  }
  const server: Server = {
    pid: child.pid!,
    stdout: () => stdout,
    stderr: () => stderr,
    stop,
    [Symbol.asyncDispose]: () => stop(),
  };

  const deadline = Date.now() + timeout;
  while (!await ready(server)) {
    if (!running || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start:\n${stdout}${stderr}`);
    }
    await sleep(5);
  }
  return server;
}

/** A temporary folder that is removed on disposal, or shortly after this process is killed. */
export async function temporaryFolder(): Promise<
  { path: string } & AsyncDisposable
> {
  const path = await Deno.makeTempDir({ prefix: "lintel-" });
  const remover = spawn(
    "sh",
    ["-c", `read -r _ || sleep 5; rm -rf "$0"`, path],
    {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    },
  );
  const removed = new Promise((resolve) => remover.on("close", resolve));
  return {
    path,
    async [Symbol.asyncDispose]() {
      remover.stdin.end("\n");
      await removed;
    },
  };
}
