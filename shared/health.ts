import type { Problem } from "./admin.ts";

/** One part of the path between an agent and the shop, described in the owner's language. */
export interface HealthCheck {
  /** Which part, such as "connector" or "well_known". A report names each at most once. */
  id: string;
  /** "ok", or a stable name for what was found. docs/hosting.md lists them. */
  code: string;
  /** "critical" means that agents cannot use the shop. */
  status: "good" | "warning" | "critical";
  /** The finding in one line. It and the fields below are plain text. */
  label: string;
  /** Why it happens, and what to do. Both are empty where the status is "good". */
  cause: string;
  fix: string;
  /** What was seen, in English, for the host's support desk. */
  detail?: string;
}

/**
 * `GET /lintel/v1/admin/health` gives the latest report, whatever the state of the connection.
 * `POST` to the same address starts the tests again and answers at once; ask with `GET` every
 * second or two while `running`.
 */
export interface HealthReport {
  /** Until the tests end, `checks` holds the results of the last ones. */
  running: boolean;
  /** When the edge last tested the shop from outside, in milliseconds; null if it is not known. */
  checked_at: number | null;
  /** The worst status among the checks. */
  status: HealthCheck["status"];
  /** The worst come first. */
  checks: HealthCheck[];
}

/**
 * Where `AdminState.connection` is "copy", the owner says which it is:
 *
 * - The shop has moved here. `POST /lintel/v1/admin/move` starts the move; ask with `GET` at the
 *   same address while it is "running". After "moved", read the admin state again: the site key,
 *   settings and log are kept. It fails while the old address still answers as the shop.
 * - This is a copy. `POST /lintel/v1/admin/disconnect` forgets the connection here alone.
 */
export type MoveState =
  | { state: "none" | "running" | "moved" }
  | { state: "failed"; problem: Problem };
