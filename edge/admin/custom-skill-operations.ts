import type { AdminOperation } from "./operation.ts";

export const customSkillOperations: Record<string, AdminOperation> = {};
