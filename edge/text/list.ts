/** The words of a list that is written with spaces between them. */
export function list(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}
