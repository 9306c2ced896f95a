import { z } from "zod";

/** A request from a plugin or an operator that the edge turns down, in words fit to show. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 413,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Each fault as "field: what is wrong". */
export function describeIssues(error: z.ZodError): string {
  return error.issues.slice(0, 5)
    .map(({ path, message }) => [z.core.toDotPath(path), message].filter(Boolean).join(": "))
    .map((fault) => fault.slice(0, 300))
    .join("; ");
}

export function parseOrRefuse<T>(schema: z.ZodType<T>, json: string): T {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new Refusal(400, "bad_request", "The request's body is not JSON.");
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Refusal(400, "bad_request", describeIssues(parsed.error));
  return parsed.data;
}
