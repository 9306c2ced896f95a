type SearchErrorCode = "invalid_cursor" | "unknown_category" | "query_too_long";

/** A search that cannot be run as asked. Its message is written for the agent. */
export class SearchError extends Error {
  override name = "SearchError";

  constructor(readonly code: SearchErrorCode, message: string) {
    super(message);
  }
}
