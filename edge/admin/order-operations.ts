import type { AdminOperation } from "./operation.ts";

export const orderOperations: Record<string, AdminOperation> = {};
