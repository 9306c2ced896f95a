import assert from "node:assert/strict";
import { join } from "node:path";
import { z } from "zod";
import { ENVIRONMENT, FLAGS } from "../../edge/cli/runtime.mjs";
import { ENCRYPTION_KEY, freePort, startServer, temporaryFolder } from "./process.ts";
import { assertKnownKinds } from "./stored-kinds.ts";

export interface EdgeOptions {
  port?: number;
  /** A folder that outlives the edge. By default a temporary one is made, and removed on disposal. */
  data?: string;
  env?: Record<string, string>;
  /** Runs dist/lintel.js, as the `lintel` command does, in place of the source. */
  bundled?: boolean;
}

export interface Edge extends AsyncDisposable {
  url: string;
  data: string;
  operatorSecret: string;
  pid(): number;
  /** The JSON log lines so far, across restarts. */
  logs(): Record<string, unknown>[];
  /** A new invite link. */
  invite(): Promise<string>;
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Stops the edge if it runs, and starts it on the same port and data. */
  restart(): Promise<void>;
}

/** Runs the edge from source, as its own process on loopback. */
export async function startEdge(options: EdgeOptions = {}): Promise<Edge> {
  await using stack = new AsyncDisposableStack();
  const port = options.port ?? freePort();
  const url = `http://127.0.0.1:${port}`;
  const data = options.data ?? stack.use(await temporaryFolder()).path;
  const env = {
    LINTEL_OPERATOR_SECRET: crypto.randomUUID(),
    LINTEL_ENCRYPTION_KEY: ENCRYPTION_KEY,
    LINTEL_ALLOW_LOOPBACK: "on",
    ...options.bundled && ENVIRONMENT,
    ...options.env,
  };
  const entry = options.bundled ? [...FLAGS, "dist/lintel.js"] : ["-A", "edge/cli/main.ts"];
  const start = () =>
    startServer(
      Deno.execPath(),
      ["run", ...entry, "serve", "--port", String(port), "--data", data],
      { env, ready: (server) => server.stdout().includes("Listening on ") },
    );

  let server = await start();
  let earlierLog = "";
  stack.defer(async () => {
    await server.stop();
    using kv = await Deno.openKv(join(data, "lintel.sqlite3"));
    await assertKnownKinds(kv);
  });
  const resources = stack.move();

  return {
    url,
    data,
    operatorSecret: env.LINTEL_OPERATOR_SECRET,
    pid: () => server.pid,
    logs: () =>
      (earlierLog + server.stderr()).split("\n").slice(0, -1)
        .filter((line) => line.startsWith("{")).map((line) => JSON.parse(line)),
    async invite() {
      const response = await fetch(`${url}/v1/operator/invites`, {
        method: "POST",
        headers: {
          authorization: `Bearer ${env.LINTEL_OPERATOR_SECRET}`,
          "content-type": "application/json",
        },
        body: "{}",
      });
      const body = await response.text();
      assert(response.ok, `The edge gave no invite: ${response.status} ${body}`);
      return z.object({ link: z.string() }).parse(JSON.parse(body)).link;
    },
    stop: (signal) => server.stop(signal),
    async restart() {
      await server.stop();
      earlierLog += server.stderr();
      server = await start();
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
