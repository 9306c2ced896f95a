import { join } from "node:path";
import { SECOND } from "../../shared/clock.ts";
import { createApp } from "../app.ts";
import { ConfigError, readConfig } from "../config.ts";
import { createEdge, type Edge } from "../edge.ts";
import { isLoopbackHost } from "../outbound/addresses.ts";
import { rounds } from "../upkeep/rounds.ts";
import { UsageError } from "./command.ts";

/** Calls in progress get this long to finish. Hosts commonly kill a process after five seconds. */
const STOP_GRACE = 3 * SECOND;

export interface ServerOptions {
  host: string;
  port: string;
  /** The folder of the embedded database. */
  data: string;
  env: Record<string, string>;
}

function listen({ host, port }: ServerOptions, handler: Deno.ServeHandler<Deno.NetAddr>) {
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65535) {
    throw new UsageError(`--port must be a number from 0 to 65535, not "${port}".`);
  }
  try {
    return Deno.serve({ hostname: host, port: Number(port), onListen() {} }, handler);
  } catch (error) {
    if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    throw new UsageError(`Port ${port} is in use. Choose another with --port.`);
  }
}

function stopOnSignal(server: Deno.HttpServer, edge: Edge): void {
  async function stop(): Promise<never> {
    await Promise.race([server.shutdown(), new Promise((done) => setTimeout(done, STOP_GRACE))]);
    await edge.audit.close();
    Deno.exit();
  }
  Deno.addSignalListener("SIGINT", stop);
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", stop);
}

/** Runs an edge on embedded KV until the process is told to stop. */
export async function startServer(
  options: ServerOptions,
): Promise<{ edge: Edge; address: string }> {
  await Deno.mkdir(options.data, { recursive: true, mode: 0o700 });
  const kv = await Deno.openKv(join(options.data, "lintel.sqlite3"));

  // The port may be the system's choice, and the edge's address depends on it. Nothing is awaited
  // between here and the app's creation, so no request can come first.
  const server = listen(options, (request, info) => app.fetch(request, info));
  const host = options.host.includes(":") ? `[${options.host}]` : options.host;
  const address = `http://${host}:${server.addr.port}`;
  const local = isLoopbackHost(host);
  const config = readConfig({ LINTEL_URL: local ? address : undefined, ...options.env });
  if (config.allowLoopback && !local) {
    throw new ConfigError("LINTEL_ALLOW_LOOPBACK is only for an edge that listens on loopback.");
  }
  const edge = createEdge({ config, kv });
  const app = createApp(edge);

  for (const { name, schedule, run } of rounds) Deno.cron(name, schedule, () => run(edge));
  stopOnSignal(server, edge);
  return { edge, address };
}
