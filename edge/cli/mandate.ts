import type { Command } from "./command.ts";

export const mandateCommands: Record<string, Command> = {};
