import type { Problem } from "../../shared/admin.ts";

/** Where a custom skill's calls are relayed. */
export interface Endpoint {
  kind: "webhook" | "mcp";
  url: string;
  /** Sealed by the vault. */
  secret: string;
  /** Absent until the first probe ends. */
  health?: { at: number; problem?: Problem };
}

/** A skill that the owner defined, as the site's record holds it. */
export interface StoredSkill {
  id: string;
  name: string;
  description: string;
  /** JSON Schema, as compact text. Empty where any object will do. */
  schema: string;
  readOnly: boolean;
  /** Absent for a skill that is only advertised. */
  endpoint?: Endpoint;
}
