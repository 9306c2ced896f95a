import { getPublicKeyAsync } from "@noble/ed25519";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { MINUTE } from "../../shared/clock.ts";
import { AgentKey, digestOf, SignedMandate, signMandate } from "../../shared/mandate.ts";
import { MAX_LIFETIME } from "../mandates/verify.ts";
import { describeIssues } from "../refusal.ts";
import { type Command, defineCommand, UsageError } from "./command.ts";

const WholeNumber = z.string().regex(/^\d{1,15}$/, "expected a whole number").transform(Number);

function parse<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new UsageError(`Cannot use ${what}. ${describeIssues(parsed.error)}`);
  return parsed.data;
}

async function readJson<T>(schema: z.ZodType<T>, file: string): Promise<T> {
  const text = new TextDecoder().decode(await Deno.readFile(file));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's message quotes the text, which may be a private key.
    throw new UsageError(`${file} is not JSON.`);
  }
  return parse(schema, value, file);
}

const mandateKey = defineCommand({
  summary: "Write an agent's private key to a new file, and print what a shop needs to trust it",
  operands: ["agent-id", "key-file"],
  options: {},
  async run(_values, id, file) {
    const seed = randomBytes(32);
    const public_key = Buffer.from(await getPublicKeyAsync(seed)).toString("base64url");
    const key_id = digestOf(public_key).slice(0, 16);
    const fields = { format: 1, agent_id: id, key_id, private_key: seed.toString("base64url") };
    const key = parse(AgentKey, fields, `the id "${id}"`);
    await Deno.writeTextFile(file, JSON.stringify(key) + "\n", { createNew: true, mode: 0o600 });
    console.log(JSON.stringify({ id, name: id, key_id, public_key }));
  },
});

const mandateSign = defineCommand({
  summary: "Print a skill's arguments with a signed mandate. --max-amount is in minor units",
  operands: ["key-file", "arguments-file"],
  options: {
    site: { type: "string" },
    merchant: { type: "string" },
    "max-amount": { type: "string" },
    currency: { type: "string" },
    action: { type: "string", default: "place_order" },
    minutes: { type: "string", default: "2880" },
  },
  async run(values, keyFile, argumentsFile) {
    const key = await readJson(AgentKey, keyFile);
    const { mandate: _old, ...request } = await readJson(z.looseObject({}), argumentsFile);
    const Minutes = WholeNumber.pipe(z.number().min(1).max(MAX_LIFETIME / MINUTE));
    const now = Date.now();
    const signed = parse(SignedMandate, {
      mandate_id: crypto.randomUUID(),
      site_id: parse(z.string(), values.site, "--site"),
      agent_id: key.agent_id,
      issued_at: new Date(now).toISOString(),
      expires_at: new Date(now + parse(Minutes, values.minutes, "--minutes") * MINUTE)
        .toISOString(),
      nonce: randomBytes(16).toString("base64url"),
      intent: {
        action: values.action,
        merchant: parse(z.url(), values.merchant, "--merchant"),
        max_amount: parse(WholeNumber, values["max-amount"], "--max-amount"),
        currency: parse(z.string(), values.currency, "--currency").toUpperCase(),
        digest: digestOf(request),
      },
    }, "these options");
    console.log(JSON.stringify({ ...request, mandate: await signMandate(signed, key) }));
  },
});

export const mandateCommands: Record<string, Command> = {
  "mandate-key": mandateKey,
  "mandate-sign": mandateSign,
};
