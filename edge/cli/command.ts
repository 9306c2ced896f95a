import type { parseArgs, ParseArgsConfig } from "node:util";

type Options = NonNullable<ParseArgsConfig["options"]>;
type Values<O extends Options> = ReturnType<typeof parseArgs<{ options: O }>>["values"];

export interface Command<O extends Options = Options> {
  summary: string;
  /** Names of the arguments that it must be given. */
  operands?: string[];
  options: O;
  run(values: Values<O>, ...operands: string[]): Promise<void>;
}

/** Infers the types of a command's values from its options. */
export function defineCommand<const O extends Options>(command: Command<O>): Command {
  // The caller parses with these same options before it calls `run`.
  return command as Command<Options>;
}

/** A mistake that the user can mend. Its message is printed alone, without a stack. */
export class UsageError extends Error {
  readonly code = "usage";
}
