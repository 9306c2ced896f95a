import { MINUTE } from "../../shared/clock.ts";
import type { Site } from "../sites/site.ts";
import type { Blobs } from "../storage/blobs.ts";

/** A younger blob may be one that another instance is about to put to use. */
const GRACE = 15 * MINUTE;

function blobsOf({ catalog: { snapshot, changes, scan } }: Site): Set<string | undefined> {
  return new Set([snapshot?.segments, changes, scan?.segments, scan?.pages].flat());
}

/** Removes the blobs that an update has replaced, and with them any left by work that was cut off. */
export async function sweep(blobs: Blobs, before: Site, after: Site, now: number): Promise<void> {
  const used = blobsOf(after);
  const replaced = blobsOf(before).difference(used);
  if (!replaced.values().some(Boolean)) return;
  await blobs.removeWhere(
    after.key,
    ({ name, writtenAt }) => replaced.has(name) || (!used.has(name) && now - writtenAt > GRACE),
  );
}
