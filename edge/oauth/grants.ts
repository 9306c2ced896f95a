import type { Clock } from "../../shared/clock.ts";
import type { Scope } from "../../shared/oauth.ts";

/** The edge's half of a consent. Every token depends on it, and it says nothing of the shopper. */
export interface Grant {
  format: 1;
  clientId: string;
  resource: string;
  scopes: Scope[];
  /** How often tokens have been issued. The code is good for turn 0, a refresh token for one more. */
  turn: number;
  expiresAt: number;
}

/** A site's grants, by consent. They are never cached, so an ending holds at once everywhere. */
export function grantsOf({ kv, clock }: { kv: Deno.Kv; clock: Clock }, siteKey: string) {
  const keyOf = (consent: string) => ["oauth", siteKey, "grants", consent];

  async function read(consent: string): Promise<Deno.KvEntry<Grant> | undefined> {
    const entry = await kv.get<Grant>(keyOf(consent));
    return entry.versionstamp !== null && clock() < entry.value.expiresAt ? entry : undefined;
  }

  /** Writes a grant, unless it has changed since `versionstamp` was read. */
  async function write(consent: string, grant: Grant, versionstamp: string | null) {
    const key = keyOf(consent);
    const commit = kv.atomic().check({ key, versionstamp })
      .set(key, grant, { expireIn: Math.max(grant.expiresAt - clock(), 1) });
    return (await commit.commit()).ok;
  }

  return { read, write, end: (consent: string) => kv.delete(keyOf(consent)) };
}
