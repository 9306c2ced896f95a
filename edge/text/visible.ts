const LINE_ENDING = /\r\n?|[\v\f\x85\u2028\u2029]/g;

// Controls, soft hyphens, zero-width spaces, bidirectional overrides and isolates, and tag
// characters. Joiners and direction marks stay: emoji, Persian and Hebrew need them.
const INVISIBLE = /[^\P{Cc}\t\n]|[\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Leaves out characters that a program reads but a person cannot see. Lines end in "\n". */
export function visibleText(text: string): string {
  return text.toWellFormed().replace(LINE_ENDING, "\n").replace(INVISIBLE, "");
}

/** The visible text on one line, with single spaces. */
export function visibleLine(text: string): string {
  return visibleText(text).replace(/\s+/g, " ").trim();
}
