import { html, raw } from "hono/html";
import { mcpEndpoints } from "../sites/endpoints.ts";
import type { Site } from "../sites/site.ts";
import { a2aEndpoint, publicAddresses } from "./addresses.ts";
import { describe } from "./description.ts";

const STYLE = `<style>
:root { color-scheme: light dark; font: 1rem/1.55 system-ui, sans-serif }
main { max-width: 44rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: anywhere }
dt, h3 { margin: 1.25rem 0 0; font-size: 1rem; font-weight: 600 }
dd, h3 + p { margin: 0.25rem 0 }
code, pre { padding: 0.1rem 0.35rem; border-radius: 4px; background: #8882; font-weight: 400 }
pre { padding: 0.75rem; white-space: pre-wrap }
</style>`;

/** The page for a person who is setting up an agent. It has no script, and loads nothing. */
export async function agentPage(site: Site, edgeUrl: string): Promise<string> {
  const { name, summary, skills } = describe(site);
  const addresses = publicAddresses(site, edgeUrl);
  // deno-fmt-ignore
  const sections = skills.map((skill) => html`
<h3><bdi>${skill.title}</bdi> <code>${skill.name}</code></h3>
<p dir="auto">${skill.description}</p>
<details><summary>Arguments</summary><pre>${JSON.stringify(skill.inputSchema, null, 2)}</pre></details>`);
  // deno-fmt-ignore
  const page = await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name} for AI agents</title>
${raw(STYLE)}
<main>
<h1 dir="auto">${name}</h1>
<p dir="auto">${summary}</p>
<h2>Connect an AI agent</h2>
<p>Add the MCP address to your assistant as a connector, or as a remote MCP server.</p>
<dl>
<dt>MCP</dt><dd><code>${mcpEndpoints(site, edgeUrl).advertised}</code></dd>
<dt>A2A</dt><dd><code>${a2aEndpoint(site, edgeUrl)}</code></dd>
</dl>
<h2>Skills</h2>
${skills.length ? sections : html`<p>This shop offers agents no skills at the moment.</p>`}
<h2>Documents</h2>
<ul>
<li><a href="${addresses.agentCard}">Agent card</a>, and the <a href="${addresses.keys}">keys</a> that verify it</li>
<li><a href="${addresses.serverCard}">MCP server card</a></li>
<li><a href="${addresses.catalog}">AI catalog</a></li>
<li><a href="${addresses.llms}">llms.txt</a></li>
</ul>
${site.shop && html`<p><a href="${site.shop.home}">Visit the shop</a></p>`}
</main>
</html>
`;
  return page.toString();
}
