import { MINUTE } from "../../shared/clock.ts";
import type { TestCall } from "../../shared/custom-skills.ts";
import type { Edge } from "../edge.ts";
import { MAX_REQUEST_BYTES } from "../pipeline/exchange.ts";
import { parseBody } from "../pipeline/json-rpc.ts";
import { Refusal } from "../refusal.ts";
import type { StoredSkill } from "../sites/custom-skill.ts";
import type { ShopSite } from "../sites/site.ts";
import { asRelayError } from "./error.ts";
import { findFault } from "./schema.ts";
import { AnyObject, DISCOVERY } from "./skills.ts";

const KEPT_FOR = 10 * MINUTE;
const MAX_SHOWN = 8000;

/** The call is sealed, as a reply may hold a shopper's details. */
type Kept = { format: 1; startedAt: number; call: string };

const INTERRUPTED: TestCall = {
  state: "failed",
  problem: { code: "interrupted", message: "The edge stopped before the test ended." },
};

const keyOf = (siteKey: string, id: string) => ["custom-skill-tests", siteKey, id];
const contextOf = (siteKey: string) => `custom-skill-test ${siteKey}`;

async function parseArguments({ schema }: StoredSkill, text: string): Promise<object> {
  const refuse = (fault: string) =>
    new Refusal(400, "bad_arguments", `Cannot send these arguments. ${fault}`);
  let input: object;
  if (text.length > MAX_REQUEST_BYTES) throw refuse(`They are over ${MAX_REQUEST_BYTES} bytes.`);
  try {
    input = AnyObject.parse(parseBody(text || "{}"));
  } catch {
    throw refuse('They must be a JSON object, such as {"size": "M"}.');
  }
  const fault = schema && await findFault(schema, input);
  if (fault) throw refuse(fault);
  return input;
}

async function outcomeOf({ relay }: Edge, site: ShopSite, skill: StoredSkill, input: object) {
  const { id, endpoint } = skill;
  try {
    if (endpoint) await relay.proveScope(site, endpoint);
    const json = JSON.stringify(endpoint ? await relay.call(site, id, endpoint, input) : DISCOVERY);
    const output = json.slice(0, MAX_SHOWN).toWellFormed();
    return { state: "ok", output, truncated: json.length > MAX_SHOWN } satisfies TestCall;
  } catch (error) {
    const { code, message } = asRelayError(error);
    return { state: "failed", problem: { code, message } } satisfies TestCall;
  }
}

/** Starts a real call and leaves it running: the endpoint may need the worker that is asking. */
export async function startTest(edge: Edge, site: ShopSite, skill: StoredSkill, text: string) {
  const { kv, vault, clock, log } = edge;
  const input = await parseArguments(skill, text);
  const key = keyOf(site.key, skill.id);
  const startedAt = clock();
  const kept = (call: TestCall): Kept => (
    { format: 1, startedAt, call: vault.seal(contextOf(site.key), JSON.stringify(call)) }
  );
  const { versionstamp } = await kv.set(key, kept({ state: "running" }), { expireIn: KEPT_FOR });
  outcomeOf(edge, site, skill, input)
    .then((call) =>
      kv.atomic().check({ key, versionstamp }).set(key, kept(call), { expireIn: KEPT_FOR }).commit()
    )
    .catch((error) => log("error", "test_call_failed", { site: site.key, error }));
}

export async function readTest({ kv, vault, clock }: Edge, siteKey: string, id: string) {
  const { value } = await kv.get<Kept>(keyOf(siteKey, id));
  const json = value && vault.open(contextOf(siteKey), value.call);
  if (!value || !json) return undefined;
  const call: TestCall = JSON.parse(json);
  return call.state === "running" && clock() - value.startedAt > MINUTE ? INTERRUPTED : call;
}

export function forgetTest(commit: Deno.AtomicOperation, siteKey: string, id: string): void {
  commit.delete(keyOf(siteKey, id));
}
