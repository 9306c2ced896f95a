import { unescape } from "node:querystring";
import type { Category } from "../../shared/product.ts";
import { fold, queryWords } from "./text/words.ts";

export interface CategoryTree {
  all: Category[];
  /** A category and then its ancestors, nearest first. Empty for an unknown id. */
  lineage(id: string): Category[];
  /** As "Kitchen > Accessories". */
  path(id: string): string;
  /** The ids of every category that goes by this name, path, slug or id. */
  find(label: string): string[];
}

export interface CategorySummary {
  id: string;
  name: string;
  slug: string;
  path: string;
  /** How many can be browsed in it and its children. */
  products: number;
}

const MAX_SUGGESTIONS = 8;

export function categoryTree(all: Category[]): CategoryTree {
  const byId = new Map(all.map((category) => [category.id, category]));
  let exact: Map<string, string[]> | undefined;
  let loose: Map<string, string[]> | undefined;

  function lineage(id: string): Category[] {
    // A set, because a damaged database can make a category its own ancestor.
    const line = new Set<Category>();
    for (let at = byId.get(id); at && !line.has(at); at = byId.get(at.parent ?? "")) line.add(at);
    return [...line];
  }

  function path(id: string): string {
    return lineage(id).map(({ name }) => name).reverse().join(" > ");
  }

  function idsBy(keyOf: (label: string) => string): Map<string, string[]> {
    const ids = new Map<string, string[]>();
    for (const { id, name, slug } of all) {
      // WordPress stores a slug that is not in Latin letters percent-encoded.
      for (const key of new Set([name, path(id), slug, unescape(slug)].map(keyOf))) {
        if (key) ids.get(key)?.push(id) ?? ids.set(key, [id]);
      }
    }
    return ids;
  }

  function find(label: string): string[] {
    return (exact ??= idsBy(exactKey)).get(exactKey(label)) ??
      (loose ??= idsBy(looseKey)).get(looseKey(label)) ??
      (byId.has(label) ? [label] : []);
  }

  return { all, lineage, path, find };
}

/** Paths worth trying instead of `text`: those that share a word with it, then the largest. */
export function suggestCategories(categories: CategorySummary[], text: string): string[] {
  const starts = termsOf(text).map((term) => term.slice(0, 4));
  return categories
    .map(({ name, path, products }) => {
      const folded = ` ${fold(name)}`;
      const shared = starts.filter((start) => folded.includes(` ${start}`)).length;
      return { path, products, shared };
    })
    .sort((a, b) => b.shared - a.shared || b.products - a.products)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ path }) => path);
}

function exactKey(label: string): string {
  return label.trim().normalize("NFC").toLowerCase();
}

/** The same for "Mugs & Cups", "mug and cup" and "mugs/cups". */
function looseKey(label: string): string {
  return termsOf(label).join(" ");
}

function termsOf(text: string): string[] {
  return queryWords(text).filter((word) => !word.isMinor).map(({ term }) => term);
}
