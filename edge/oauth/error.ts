import type { z } from "zod";
import { describeIssues } from "../refusal.ts";

/** A refusal with one of OAuth's own codes. */
export class OAuthError extends Error {
  constructor(readonly code: string, message: string, readonly status: 400 | 404 | 429 = 400) {
    super(message);
  }
}

export const TOO_MANY = new OAuthError(
  "temporarily_unavailable",
  "Too many requests. Try again in a minute.",
  429,
);

/** RFC 6749, section 3.1: an empty parameter counts as absent, and none may come twice. */
export function readParameters<T>(schema: z.ZodType<T>, parameters: URLSearchParams): T {
  const given = [...parameters].filter(([, value]) => value !== "");
  const byName = new Map(given);
  if (byName.size < given.length) {
    throw new OAuthError("invalid_request", "A parameter is given more than once.");
  }
  const parsed = schema.safeParse(Object.fromEntries(byName));
  if (!parsed.success) throw new OAuthError("invalid_request", describeIssues(parsed.error));
  return parsed.data;
}
