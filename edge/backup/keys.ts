/** The top-level name under which a restore keeps its progress. */
export const RESTORING = "restoring";

/** A key, and every key that begins with it. */
export function subtree(parent: Deno.KvKey, name: string): { start: Deno.KvKey; end: Deno.KvKey } {
  return { start: [...parent, name], end: [...parent, `${name}\0`] };
}

/** The names that follow `parent` in KV's keys, found without reading what lies under them. */
export async function* namesUnder(kv: Deno.Kv, parent: Deno.KvKey): AsyncGenerator<string> {
  let start: Deno.KvKey = [...parent, ""];
  while (true) {
    const { value: entry } = await kv.list({ prefix: parent, start }, { limit: 1 }).next();
    const name = entry?.key[parent.length];
    if (typeof name !== "string") return;
    yield name;
    start = subtree(parent, name).end;
  }
}
