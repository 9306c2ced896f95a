import { parseArgs } from "node:util";
import { VERSION } from "../../shared/version.ts";
import { backup, restore } from "./backup.ts";
import { type Command, UsageError } from "./command.ts";
import { demo } from "./demo.ts";
import { mandateCommands } from "./mandate.ts";
import { invite, revoke, rotateKeys, sites } from "./operator.ts";
import { serve } from "./serve.ts";
import { verifyCommands } from "./verify.ts";

const COMMANDS = new Map<string, Command>(Object.entries({
  demo,
  serve,
  invite,
  sites,
  revoke,
  "rotate-keys": rotateKeys,
  backup,
  restore,
  ...verifyCommands,
  ...mandateCommands,
}));

function usage(name: string, { operands = [], options, summary }: Command): string {
  const flags = Object.entries(options).map(([flag, option]) =>
    option.type === "boolean"
      ? `[--${flag}]`
      : `[--${flag} ${option.default ?? flag.toUpperCase()}]`
  );
  const line = ["lintel", name, ...operands.map((operand) => `<${operand}>`), ...flags].join(" ");
  return `${line}\n    ${summary}.`;
}

function help(): string {
  return [...COMMANDS].map(([name, command]) => usage(name, command)).join("\n");
}

async function main([name = "--help", ...args]: string[]): Promise<void> {
  if (name === "--version") return console.log(VERSION);
  if (name === "--help" || name === "help") return console.log(help());
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`There is no command "${name}".\n\n${help()}`);
  if (args.includes("--help")) return console.log(usage(name, command));
  const { values, positionals } = parseArgs({
    args,
    options: command.options,
    allowPositionals: true,
  });
  if (positionals.length !== (command.operands?.length ?? 0)) {
    throw new UsageError(`Usage: ${usage(name, command)}`);
  }
  await command.run(values, ...positionals);
}

await main(Deno.args).catch((error) => {
  // An error with a code, ours or the system's, is one whose message says enough.
  console.error(error instanceof Error && "code" in error ? error.message : error);
  Deno.exit(1);
});
