import type { Edge } from "../edge.ts";
import { createInvite } from "../sites/invites.ts";

/** How long an invite lasts, unless the operator says otherwise. */
export const INVITE_DAYS = 7;

export async function inviteLink(
  { kv, config, clock }: Edge,
  days: number,
): Promise<{ link: string; expires_at: string }> {
  const { token, expiresAt } = await createInvite(kv, { days, now: clock() });
  return { link: `${config.url}/invite/${token}`, expires_at: new Date(expiresAt).toISOString() };
}
