import { MINUTE } from "../../shared/clock.ts";
import type { Site } from "../sites/site.ts";
import type { Blobs } from "../storage/blobs.ts";

/** A younger blob may be one that another instance is about to put to use. */
const GRACE = 15 * MINUTE;

export function pageKind(scanId: string): string {
  return `page-${scanId}`;
}

function uses({ catalog: { snapshot, changes, scan } }: Site, name: string): boolean {
  return name === snapshot?.blob || name === changes ||
    (scan !== undefined && name.startsWith(pageKind(scan.id)));
}

/** Removes the blobs that an update has replaced, and those left by work that was cut off. */
export function sweep(blobs: Blobs, before: Site, after: Site, now: number): Promise<void> {
  return blobs.removeWhere(
    after.key,
    ({ name, writtenAt }) => !uses(after, name) && (uses(before, name) || now - writtenAt > GRACE),
  );
}
