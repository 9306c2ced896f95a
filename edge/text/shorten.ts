/** How far back a space may be. Chinese, Japanese and Thai have none, and are cut anywhere. */
const LONGEST_WORD = 40;

/** At most `limit` characters, ending at a word and marked with "…" if anything was cut. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const tailStart = Math.max(0, limit - LONGEST_WORD);
  const space = text.slice(tailStart, limit).search(/\s\S*$/);
  const kept = text.slice(0, space < 0 ? limit - 1 : tailStart + space);
  return `${kept.replace(/[,;:.\p{Surrogate}]$/u, "").trimEnd()}…`;
}
