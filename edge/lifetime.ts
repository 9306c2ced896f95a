import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../shared/clock.ts";
import { VERSION } from "../shared/version.ts";
import { ConfigError } from "./config.ts";
import type { Edge } from "./edge.ts";
import { isLoopbackHost } from "./outbound/addresses.ts";

// Deno Deploy kills an instance five seconds after it asks it to stop.
const TIME_FOR_CALLS = 3.5 * SECOND;
const TIME_FOR_COUNTS = SECOND;

function finishesWithin(time: number, work: Promise<unknown>): Promise<boolean> {
  return Promise.race([work.then(() => true, () => false), sleep(time, false)]);
}

/** Logs a server's start, keeps it up through stray faults, and stops it gracefully on a signal. */
export function supervise(edge: Edge, server: Deno.HttpServer<Deno.NetAddr>): void {
  const { config, log } = edge;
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
    const answered = await finishesWithin(TIME_FOR_CALLS, server.shutdown());
    const counted = await finishesWithin(TIME_FOR_COUNTS, edge.audit.close());
    log("info", "stopped", { clean: answered && counted });
    Deno.exit();
  }
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  for (const signal of signals) Deno.addSignalListener(signal, () => stop(signal));

  log("info", "started", { version: VERSION, deno: Deno.version.deno, url: config.url });
}
