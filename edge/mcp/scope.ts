const SKILL_ID = /^[a-z][a-z0-9_]*$/;
const MAX_ID_LENGTH = 64;
const MAX_ENTRIES = 32;

export interface Scope {
  /** Empty means no preference, never "no tools". */
  ids: string[];
  /** How many entries each rule dropped. Only the operator hears of it, never the client. */
  dropped: { not_string?: number; too_long?: number; malformed?: number; over_limit?: number };
}

/** Reads `sill_scope`, by which a client asks `tools/list` for some tools only. It fails open. */
export function readScope(declared: unknown): Scope {
  const scope: Scope = { ids: [], dropped: {} };
  const drop = (rule: keyof Scope["dropped"]) =>
    scope.dropped[rule] = (scope.dropped[rule] ?? 0) + 1;
  const entries: unknown[] = Array.isArray(declared) ? declared : [];
  for (const entry of entries) {
    if (typeof entry !== "string") drop("not_string");
    else if (entry.length > MAX_ID_LENGTH) drop("too_long");
    else if (!SKILL_ID.test(entry)) drop("malformed");
    else if (scope.ids.length === MAX_ENTRIES) drop("over_limit");
    else scope.ids.push(entry);
  }
  return scope;
}
