import { Hono } from "hono";
import type { Edge } from "../edge.ts";
import { collect } from "./collect.ts";
import { writeBackup } from "./file.ts";
import { restore } from "./restore.ts";

/** Its body is as large as the database, and is read a line at a time. */
export const RESTORE_PATH = "/v1/operator/restore";

export function backupRoutes(edge: Edge): Hono {
  const { kv, vault, audit, sites, clock, log } = edge;

  /** The status has been sent before anything can fail, so a failure shows as a missing end. */
  async function* backup(): AsyncGenerator<string> {
    try {
      yield* writeBackup(vault, collect(kv, audit), clock());
      log("info", "backed_up");
    } catch (error) {
      log("error", "backup_failed", { error });
    }
  }

  return new Hono()
    .get(
      "/v1/operator/backup",
      (c) =>
        c.body(ReadableStream.from(backup()).pipeThrough(new TextEncoderStream()), 200, {
          "content-type": "application/octet-stream",
          "cache-control": "no-store",
        }),
    )
    .post(RESTORE_PATH, async (c) => {
      await restore(edge, c.req.raw.body ?? ReadableStream.from([]));
      const { length } = await Array.fromAsync(sites.all(), ({ key }) => key);
      log("info", "restored", { sites: length });
      return c.json({ sites: length });
    });
}
