import { createHash, randomBytes } from "node:crypto";
import { DAY } from "../../shared/clock.ts";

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

export async function createInvite(
  kv: Deno.Kv,
  { days, now }: { days: number; now: number },
): Promise<{ token: string; expiresAt: number }> {
  const token = randomBytes(24).toString("hex");
  const invite: Invite = { format: 1, expiresAt: now + days * DAY };
  await kv.set(inviteKvKey(inviteId(token)), invite, { expireIn: days * DAY });
  return { token, expiresAt: invite.expiresAt };
}
