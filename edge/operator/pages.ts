import { createHash } from "node:crypto";
import { html, raw } from "hono/html";

const STYLE = `
:root { color-scheme: light dark; font: 1rem/1.55 system-ui, sans-serif }
main { max-width: 36rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: anywhere }
label { display: block; font-weight: 600 }
input { box-sizing: border-box; width: 100%; margin: 0.25rem 0 1rem; padding: 0.6rem; font: inherit }
button { padding: 0.6rem 1.2rem; font: inherit }
samp { display: block; padding: 0.75rem; border-radius: 4px; background: #8882; user-select: all }
[role=alert] { padding-inline-start: 0.75rem; border-inline-start: 4px solid #d63638 }
`;

const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");

export const PAGE_HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; ` +
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-robots-tag": "noindex",
};

type Html = ReturnType<typeof html>;

function page(title: string, content: Html): Html {
  // deno-fmt-ignore
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<main>
<h1>${title}</h1>
${content}
</main>
</html>
`;
}

export function homePage(): Html {
  // deno-fmt-ignore
  return page("This is a Lintel edge", html`
<p>It lets AI agents search and use the WooCommerce shops that are connected to it.</p>
<p>To connect a shop, ask this server's operator for an invite link, and paste it into the Lintel
plugin in WordPress.</p>
<p>If you are the operator, <a href="/setup">make an invite</a>.</p>`);
}

export function setupPage(error?: string): Html {
  // deno-fmt-ignore
  return page("Make an invite", html`
<p>An invite link connects one shop to this edge.</p>
${error && html`<p role="alert">${error}</p>`}
<form method="post" action="/setup">
<label for="secret">Operator's secret</label>
<span id="hint">The value of <code>LINTEL_OPERATOR_SECRET</code> in this edge's settings.</span>
<input id="secret" name="secret" type="password" autocomplete="current-password" aria-describedby="hint" required>
<button>Make an invite</button>
</form>`);
}

export function invitePage(link: string, days: number): Html {
  // deno-fmt-ignore
  return page("Your invite link", html`
<samp>${link}</samp>
<p>Copy it, open Lintel in your shop's WordPress admin, and paste it there. It connects one shop,
works for ${days} days and is not shown again.</p>
<p><a href="/setup">Make another</a></p>`);
}
