type Code = "audit_unavailable" | "audit_overloaded" | "audit_damaged" | "audit_export_overtaken";

export class AuditError extends Error {
  override name = "AuditError";

  constructor(readonly code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
  }
}
