import type { AdminOperation } from "./operation.ts";

export const auditOperations: Record<string, AdminOperation> = {};
