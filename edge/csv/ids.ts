import { createHash } from "node:crypto";

/** An id that stays the same from one export to the next, for what the file gives none. */
export function derivedId(...identity: string[]): string {
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 14);
}

/** Names compare without regard to letter case, spacing or how an accent is encoded. */
export function nameKey(name: string): string {
  return name.normalize().toLowerCase().replace(/\s+/g, " ");
}

/** Roughly the slug that WordPress makes of a name. */
export function slugOf(name: string): string {
  const unaccented = name.normalize("NFD").replace(/(?<=[a-z])\p{M}+/giu, "").normalize();
  return unaccented.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "";
}

/** Returns a function that numbers repeats: "tea", "tea-2". */
export function numberRepeats(): (text: string) => string {
  const uses = new Map<string, number>();
  return (text) => {
    let numbered = text;
    while (uses.has(numbered)) {
      const count = (uses.get(text) ?? 0) + 1;
      uses.set(text, count);
      numbered = `${text}-${count}`;
    }
    uses.set(numbered, 1);
    return numbered;
  };
}
