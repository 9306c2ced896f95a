import { visibleText } from "../text/visible.ts";
import { RelayError } from "./error.ts";

const MAX_REPLY_DEPTH = 20;

/** What clients read as the edge's own word, and the key that would replace a prototype. */
const RESERVED_KEYS = ["_meta", "sill_mode", "__proto__"];

export function tooDeep(): RelayError {
  return new RelayError("too_deep", `The reply is nested more than ${MAX_REPLY_DEPTH} deep.`);
}

function clean(value: unknown, depth: number): unknown {
  if (typeof value === "string") return visibleText(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth >= MAX_REPLY_DEPTH) throw tooDeep();
  return Array.isArray(value)
    ? value.map((item) => clean(item, depth + 1))
    : cleanObject(value, depth);
}

function cleanObject(value: object, depth: number): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(value)
      // Cleaned first, or an invisible character would carry a reserved key past the filter.
      .map(([key, inner]) => [visibleText(key), inner])
      .filter(([key]) => !RESERVED_KEYS.includes(key))
      .map(([key, inner]) => [key, clean(inner, depth + 1)]),
  );
}

/** An endpoint's JSON as an agent may see it. MCP wants an object, so anything else is wrapped. */
export function sanitise(value: unknown): Record<string, unknown> {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return cleanObject(isObject ? value : { result: value }, 0);
}
