import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../shared/clock.ts";
import { VERSION } from "../shared/version.ts";
import { createApp } from "./app.ts";
import { ConfigError } from "./config.ts";
import type { Edge } from "./edge.ts";
import { isLoopbackHost } from "./outbound/addresses.ts";

/** All that a stop waits for. Deno Deploy kills an instance five seconds after asking it to stop. */
export const STOP_WAITS = {
  beforeClosing: 1.5 * SECOND,
  afterClosing: 2 * SECOND,
  forCounts: SECOND,
};

function finishesWithin(time: number, work: Promise<unknown>): Promise<boolean> {
  return Promise.race([work.then(() => true, () => false), sleep(time, false)]);
}

/**
 * Logs a server's start, keeps it up through stray faults, and stops it gracefully on a signal.
 * Gives the handler that the server must pass its requests to.
 */
export function supervise(
  edge: Edge,
  server: Deno.HttpServer<Deno.NetAddr>,
): Deno.ServeHandler<Deno.NetAddr> {
  const { config, log } = edge;
  const app = createApp(edge);
  const inProgress = new Set<Response | Promise<Response>>();
  const { hostname } = server.addr;
  if (
    config.allowLoopback && !isLoopbackHost(hostname.includes(":") ? `[${hostname}]` : hostname)
  ) {
    throw new ConfigError("LINTEL_ALLOW_LOOPBACK is only for an edge that listens on loopback.");
  }

  // One site's background work must not end every other site's calls.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    log("error", "unhandled_rejection", { error: event.reason });
  });

  let stopping = false;
  async function stop(signal: Deno.Signal): Promise<void> {
    // A terminal signals every process in its group, and the launcher then forwards its own.
    if (stopping) return;
    stopping = true;
    log("info", "stopping", { signal });
    // Closing first would fail, in Deno 2.9, each request whose body is still arriving.
    await finishesWithin(STOP_WAITS.beforeClosing, Promise.all(inProgress));
    const answered = await finishesWithin(STOP_WAITS.afterClosing, server.shutdown());
    const counted = await finishesWithin(STOP_WAITS.forCounts, edge.audit.close());
    log("info", "stopped", { clean: answered && counted });
    Deno.exit();
  }
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  for (const signal of signals) Deno.addSignalListener(signal, () => stop(signal));

  log("info", "started", { version: VERSION, deno: Deno.version.deno, url: config.url });

  return async (request, info) => {
    const response = app.fetch(request, info);
    inProgress.add(response);
    try {
      return await response;
    } finally {
      inProgress.delete(response);
    }
  };
}
