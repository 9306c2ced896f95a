import type { Category } from "../../shared/product.ts";
import { derivedId, nameKey, numberRepeats, slugOf } from "./ids.ts";

/** The names in a path such as "Kitchen > Tea", outermost first. */
export function pathNames(path: string): string[] {
  return path.split(">").map((name) => name.trim()).filter(Boolean);
}

/** Grows a category tree from the paths that products are filed under. */
export class CategoryFiler {
  readonly #categories = new Map<string, Category>();
  readonly #uniqueSlug = numberRepeats();

  /** The ids of the categories at the ends of the paths. */
  file(paths: string[]): string[] {
    const leaves = paths.flatMap((path) => {
      let parent: string | undefined;
      for (const name of pathNames(path)) parent = this.#category(name, parent).id;
      return parent ?? [];
    });
    return [...new Set(leaves)];
  }

  all(): Category[] {
    return [...this.#categories.values()];
  }

  #category(name: string, parent: string | undefined): Category {
    const key = `${parent ?? ""}>${nameKey(name)}`;
    const category = this.#categories.get(key) ?? {
      id: derivedId("category", key),
      slug: this.#uniqueSlug(slugOf(name) || "category"),
      name,
      ...(parent && { parent }),
    };
    this.#categories.set(key, category);
    return category;
  }
}
