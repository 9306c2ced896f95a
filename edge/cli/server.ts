import { join } from "node:path";
import { readConfig } from "../config.ts";
import { createEdge, type Edge } from "../edge.ts";
import { supervise } from "../lifetime.ts";
import { isLoopbackHost } from "../outbound/addresses.ts";
import { sharingItsFile, withDeadline } from "../storage/round-trips.ts";
import { rounds } from "../upkeep/rounds.ts";
import { UsageError } from "./command.ts";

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

/** Runs an edge on embedded KV until the process is told to stop. */
export async function startServer(
  options: ServerOptions,
): Promise<{ edge: Edge; address: string }> {
  await Deno.mkdir(options.data, { recursive: true, mode: 0o700 });
  const kv = withDeadline(sharingItsFile(await Deno.openKv(join(options.data, "lintel.sqlite3"))));

  // The port may be the system's choice, and the edge's address depends on it. Nothing is awaited
  // between here and the handler's creation, so no request can come first.
  const server = listen(options, (request, info) => handle(request, info));
  const host = options.host.includes(":") ? `[${options.host}]` : options.host;
  const address = `http://${host}:${server.addr.port}`;
  const url = isLoopbackHost(host) ? address : undefined;
  const edge = createEdge({ config: readConfig({ LINTEL_URL: url, ...options.env }), kv });
  const handle: Deno.ServeHandler<Deno.NetAddr> = supervise(edge, server);

  for (const { name, schedule, run } of rounds) Deno.cron(name, schedule, () => run(edge));
  return { edge, address };
}
