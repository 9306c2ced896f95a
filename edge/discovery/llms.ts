import { mcpEndpoints } from "../sites/endpoints.ts";
import type { Site } from "../sites/site.ts";
import { publicAddresses } from "./addresses.ts";
import { describe } from "./description.ts";

// An underscore inside a word and a lone ampersand mean nothing in Markdown, and are left readable.
const INLINE_MARKUP = /[\\`*[\]<>#|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const LIST_MARKER = /(?<=^\d+)[.)]|^[-+]/;

/** One line of text, as Markdown that shows just that text. */
function escape(line: string): string {
  return line.replace(INLINE_MARKUP, "\\$&").replace(LIST_MARKER, "\\$&");
}

function item(label: string, url: string, note: string): string {
  return `- [${escape(label)}](${url.replace(/[()]/g, "\\$&")}): ${escape(note)}`;
}

/** What an owner adds to an llms.txt of their own. It names no skill, so it does not go stale. */
export function llmsSection(site: Site, edgeUrl: string): string {
  const { serverCard, agentCard, catalog } = publicAddresses(site, edgeUrl);
  return [
    "## For AI agents",
    "",
    item("MCP endpoint", mcpEndpoints(site, edgeUrl).advertised, "Streamable HTTP, by POST"),
    item("MCP server card", serverCard, "The protocol versions that it speaks"),
    item("A2A agent card", agentCard, "Signed, with the skills that are live now"),
    item("AI catalog", catalog, "Both cards, for registries"),
    "",
  ].join("\n");
}

export function llmsTxt(site: Site, edgeUrl: string): string {
  const { name, summary, skills } = describe(site);
  const endpoint = mcpEndpoints(site, edgeUrl).advertised;
  const items = skills.map((skill) => `${item(skill.name, endpoint, skill.description)}\n`);
  return [
    `# ${escape(name)}\n`,
    `> ${escape(summary)}\n`,
    skills.length
      ? "Call this shop's skills over MCP or A2A, rather than reading its pages.\n"
      : "This shop offers agents no skills at the moment.\n",
    llmsSection(site, edgeUrl),
    ...skills.length ? ["## Skills\n", items.join("")] : [],
  ].join("\n");
}
