import type { Site } from "../sites/site.ts";
import type { Skill } from "../skills/skill.ts";

export function liveCustomSkills(_site: Site): Skill[] {
  return [];
}
