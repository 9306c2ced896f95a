import { OutboundError } from "../outbound/mod.ts";

const DOWN = ["forbidden_address", "dns", "connection", "tls", "timeout", "gateway"];

/** A relay that gave no usable answer. Its message is for the owner, and never for an agent. */
export class RelayError extends Error {
  constructor(readonly code: string, message: string) {
    super(message);
  }

  /** Only these take a skill off the list. Any other fault may be one agent's bad arguments. */
  get isDown(): boolean {
    return DOWN.includes(this.code);
  }
}

export function asRelayError(error: unknown): RelayError {
  if (error instanceof RelayError) return error;
  if (error instanceof OutboundError) return new RelayError(error.code, error.message);
  throw error;
}
