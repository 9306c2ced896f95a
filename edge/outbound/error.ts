export type OutboundErrorCode =
  | "forbidden_address"
  | "dns"
  | "connection"
  | "tls"
  | "timeout"
  | "redirect"
  | "too_large";

/** A request that was refused or got no usable reply. The message is fit for a shop owner. */
export class OutboundError extends Error {
  override readonly name = "OutboundError";

  /** The origin that a redirect led to. */
  redirectsTo?: string;

  constructor(readonly code: OutboundErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
  }
}
