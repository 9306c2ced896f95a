import { shownText } from "./html.ts";
import { withoutShortcodes } from "./shortcodes.ts";
import { visibleText } from "./visible.ts";

// A lone space is not matched, so ordinary text is not rebuilt word by word.
const UNTIDY_SPACE = /\s{2,}|[^\S ]/g;

/** One line of text as its owner typed it: a name, a label, a category. */
export function plainName(stored: string): string {
  return visibleText(shownText(stored)).replace(UNTIDY_SPACE, " ").trim();
}

/** A description, with each paragraph, list item and table row on a line of its own. */
export function plainText(html: string): string {
  return visibleText(shownText(withoutShortcodes(html)))
    .replace(UNTIDY_SPACE, (space) => space.includes("\n") ? "\n" : " ")
    .trim();
}
