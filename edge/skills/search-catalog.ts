import { type ProductIndex, SearchError } from "../search/mod.ts";
import { type SkillContext, SkillError } from "./skill.ts";

type Search = Parameters<ProductIndex["search"]>[0];

/** Searches on a shopper's behalf, and notes the words for the owner's reports. */
export async function searchCatalog(
  { catalog, notes }: SkillContext,
  search: Search,
): Promise<ReturnType<ProductIndex["search"]>> {
  const index = await catalog();
  try {
    const found = index.search(search);
    if (search.query && !search.cursor) notes.search = { words: search.query, found: found.total };
    return found;
  } catch (error) {
    throw error instanceof SearchError ? new SkillError(error.code, error.message) : error;
  }
}
