import { type CallNotes, SkillError } from "../skills/skill.ts";

/** Any other failure of a call under a mandate is a decision: the shop's, or a rule's. */
const FAULTS = ["outcome_unknown", "shop_unreachable"];

export function outcomeUnknown(): SkillError {
  return new SkillError(
    "outcome_unknown",
    "It is not yet known what came of this. Send the same arguments and mandate again: a mandate " +
      "never acts twice. Do not sign a new mandate.",
  );
}

/** Refuses the shop's word on a reference that an earlier, different mandate has taken. */
export function requireSameMandate(known: string, fingerprint: string): void {
  if (known === fingerprint) return;
  throw new SkillError("mandate_id_reused", "Another mandate has already used this mandate_id.");
}

/** Passes on a call's failure, having noted for the audit log whether it was a refusal. */
export function noteRefusal(notes: CallNotes, error: unknown): never {
  if (error instanceof SkillError && !FAULTS.includes(error.code)) notes.outcome = "refused";
  throw error;
}
