import { createHash, randomBytes } from "node:crypto";
import { type Clock, DAY } from "../../shared/clock.ts";

/** How long an invite lasts, unless the operator says otherwise. */
export const INVITE_DAYS = 7;

export interface Invite {
  format: 1;
  expiresAt: number;
  /** The site that is trying to prove its address with it. */
  pendingSite?: string;
}

/** Only this digest is stored, so that a copy of the database invites nobody. */
export function inviteId(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

export function inviteKvKey(id: string): Deno.KvKey {
  return ["invites", id];
}

/** Stores a new invite, and gives the link that its holder pastes into the plugin. */
export async function createInvite(
  { kv, config, clock }: { kv: Deno.Kv; config: { url: string }; clock: Clock },
  days: number,
): Promise<{ link: string; expires_at: string }> {
  const token = randomBytes(24).toString("hex");
  const invite: Invite = { format: 1, expiresAt: clock() + days * DAY };
  await kv.set(inviteKvKey(inviteId(token)), invite, { expireIn: days * DAY });
  const expires_at = new Date(invite.expiresAt).toISOString();
  return { link: `${config.url}/invite/${token}`, expires_at };
}
