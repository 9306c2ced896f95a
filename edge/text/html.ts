import { decodeHTMLStrict } from "entities";
import { Parser } from "htmlparser2";
import { list } from "./list.ts";

/** Text nested deeper is dropped with all that follows: the parser's work grows with depth. */
export const MAX_NESTING = 256;

const BLOCKS = list(`
  address article aside blockquote br caption center dd details div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section summary
  table tr ul`);
const CELLS = list("td th");
const UNREAD = list("audio head iframe noscript object script style svg template title video");
const INLINE = list(`
  a abbr b big button code col del em embed font i input ins label link mark meta s small source
  span strike strong sub sup tbody tfoot thead u wbr`);
/** Markup in any letter case and with any attributes, as no product is called this. */
const UNMISTAKABLE = list("br div hr iframe img li script");

const OPENING = /<([a-z][\w:-]*)(\s*\/?>|\s+(?:[\w:-]+\s*=|hidden\b))?/gi;
const CLOSING = /<\/([a-z][\w:-]*)/gi;
const HIDING_STYLE = /(?:^|[\s;])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;

/** The text that a browser would show, with a line break around each block. */
export function shownText(html: string): string {
  if (!/[<&]/.test(html)) return html;
  const open: string[] = [];
  let hiddenFrom = Infinity;
  let cellsInRow = 0;
  let text = "";

  function show(piece: string): void {
    if (open.length < hiddenFrom) text += piece;
  }

  const parser = new Parser({
    onopentag(name, attributes) {
      if (open.push(name) > MAX_NESTING) parser.pause();
      if (isHidden(name, attributes)) hiddenFrom = Math.min(hiddenFrom, open.length);
      if (name === "tr") cellsInRow = 0;
      if (BLOCKS.has(name)) show("\n");
      if (CELLS.has(name) && cellsInRow++ > 0) show(" | ");
    },
    ontext(piece) {
      // Strictly, because WordPress shows "Cut&copy", without its semicolon, as it was typed.
      show(decodeHTMLStrict(open.at(-1) === "tr" ? piece.trim() : piece));
    },
    onclosetag(name) {
      if (BLOCKS.has(name)) show("\n");
      if (open.length === hiddenFrom) hiddenFrom = Infinity;
      open.pop();
    },
  }, { decodeEntities: false });
  parser.end(escapeNonTags(html));
  return text;
}

function isHidden(name: string, attributes: Record<string, string>): boolean {
  return UNREAD.has(name) || "hidden" in attributes || HIDING_STYLE.test(attributes.style ?? "");
}

/** Owners type "Cable <USB-C>" and "Shirt <S>", which a parser would take for tags. */
function escapeNonTags(html: string): string {
  const closed = new Set(Array.from(html.matchAll(CLOSING), ([, name = ""]) => name.toLowerCase()));
  return html.replace(OPENING, (whole, name: string, tagLikeEnd: string | undefined) => {
    const lowered = name.toLowerCase();
    const isTag = closed.has(lowered) || UNMISTAKABLE.has(lowered) ||
      (tagLikeEnd !== undefined && isElement(tagLikeEnd.endsWith(">") ? name : lowered));
    return isTag ? whole : `&lt;${whole.slice(1)}`;
  });
}

function isElement(name: string): boolean {
  return BLOCKS.has(name) || INLINE.has(name) || CELLS.has(name) || UNREAD.has(name);
}
