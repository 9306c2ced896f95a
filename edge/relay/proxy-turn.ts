import { type Clock, SECOND } from "../../shared/clock.ts";
import { MAX_WAIT } from "./slots.ts";
import { RELAY_TIMEOUT } from "./wire.ts";

/** After this, a turn whose instance or PHP worker has died is free again. */
const TURN_LIFETIME = MAX_WAIT + RELAY_TIMEOUT + 2 * SECOND;

type Turn = { format: 1; until: number };

const keyOf = (siteKey: string) => ["relay-turns", siteKey];

/**
 * A relay through the shop's proxy holds one PHP worker, and its endpoint may need another. So a
 * site has one such call at a time, across all instances, and nobody queues for it. Redirecting
 * the call to the edge would free the worker, but MCP clients follow no redirect to another origin.
 */
export async function takeTurn(kv: Deno.Kv, clock: Clock, siteKey: string): Promise<string | null> {
  const entry = await kv.get<Turn>(keyOf(siteKey));
  if (entry.value && entry.value.until > clock()) return null;
  const turn: Turn = { format: 1, until: clock() + TURN_LIFETIME };
  const result = await kv.atomic().check(entry)
    .set(entry.key, turn, { expireIn: TURN_LIFETIME }).commit();
  return result.ok ? result.versionstamp : null;
}

export async function endTurn(kv: Deno.Kv, siteKey: string, versionstamp: string): Promise<void> {
  const key = keyOf(siteKey);
  await kv.atomic().check({ key, versionstamp }).delete(key).commit();
}
