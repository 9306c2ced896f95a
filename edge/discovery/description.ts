import { toTool } from "../mcp/tools.ts";
import { siteName, siteTagline } from "../sites/naming.ts";
import type { Site } from "../sites/site.ts";
import { liveSkills } from "../skills/registry.ts";
import { visibleLine } from "../text/visible.ts";

/**
 * What every document says of a site. Each text is one line and is never empty, as A2A's verifier
 * drops empty values. All of it is the shop's own words, so a document must still escape it.
 */
export function describe(site: Site) {
  const name = visibleLine(siteName(site));
  return {
    name,
    summary: visibleLine(siteTagline(site) ?? "") || `${name}, for AI agents`,
    skills: liveSkills(site).map(toTool).map((tool) => {
      const title = visibleLine(tool.title) || tool.name;
      return { ...tool, title, description: visibleLine(tool.description) || title };
    }),
  };
}
