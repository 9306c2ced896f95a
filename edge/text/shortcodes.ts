const SHORTCODE = /\[(\/?)([a-z][\w-]*)([\s/][^[\]]*)?\]/gi;
const CLOSING = /\[\/([a-z][\w-]*)\]/gi;
const ARGUMENTS = /^\s+[\w-]+=|\w=["'“”]|\/$/;

/** Shortcodes of WordPress and WooCommerce that can stand bare and look like a word. */
const BARE = new Set(["audio", "gallery", "playlist", "products", "video"]);

/** These enclose encoded markup or an address, not words. */
const ENCLOSING_CODE = new Set(["embed", "fusion_code", "vc_raw_html", "vc_raw_js"]);

/**
 * Removes shortcodes and keeps the text they enclose. Only the shop knows which names are
 * registered, so they are told from remarks such as "[30 cm]" or "[new]" by their form.
 */
export function withoutShortcodes(html: string): string {
  if (!html.includes("[")) return html;
  const paired = new Set(Array.from(html.matchAll(CLOSING), ([, name]) => name));
  let lastEnd = -1;

  return html.replace(
    SHORTCODE,
    (whole, slash: string, name: string, rest: string | undefined, start: number) => {
      if (!paired.has(name) && !standsAlone(name, rest ?? "")) return whole;
      if (paired.has(name) && ENCLOSING_CODE.has(name)) return `<${slash}template>`;
      // Back-to-back shortcodes are a page builder's rows and columns.
      const gap = start === lastEnd ? "\n" : " ";
      lastEnd = start + whole.length;
      return gap;
    },
  );
}

function standsAlone(name: string, rest: string): boolean {
  const prefixed = name.includes("_") && name === name.toLowerCase();
  return prefixed || ARGUMENTS.test(rest) || (rest === "" && BARE.has(name));
}
