import { END } from "../backup/file.ts";
import { defineCommand, UsageError } from "./command.ts";
import { askEdge, EDGE_OPTION } from "./operator.ts";

/** Longer than a backup's last line. */
const TAIL_BYTES = 256;

async function isWhole(path: string): Promise<boolean> {
  using file = await Deno.open(path);
  await file.seek(Math.max((await file.stat()).size - TAIL_BYTES, 0), Deno.SeekMode.Start);
  const tail = await new Response(file.readable).text();
  return tail.includes(`\n${END}`) && tail.endsWith("\n");
}

export const backup = defineCommand({
  summary: "Save an encrypted copy of the edge's database, while it goes on answering",
  operands: ["file"],
  options: EDGE_OPTION,
  async run({ edge }, path) {
    const { body } = await askEdge(edge, "GET", "backup");
    // An earlier backup of the same name is replaced only by a whole one.
    const partial = `${path}.partial`;
    const file = await Deno.open(partial, {
      write: true,
      create: true,
      truncate: true,
      mode: 0o600,
    });
    const failure = await body?.pipeTo(file.writable).catch((error) => error);
    if (failure || !await isWhole(partial)) {
      await Deno.remove(partial);
      const reason = failure?.message ?? "the edge broke off, and its log says why";
      throw new UsageError(`Cannot finish the backup: ${reason}.`);
    }
    await Deno.rename(partial, path);
    console.log(`Saved ${path}. Restoring it needs the same LINTEL_ENCRYPTION_KEY.`);
  },
});

export const restore = defineCommand({
  summary: "Fill an edge that has no sites from a backup",
  operands: ["file"],
  options: EDGE_OPTION,
  async run({ edge }, path) {
    const file = await Deno.open(path);
    const response = await askEdge(edge, "POST", "restore", file.readable);
    console.log(`Restored. Sites on the edge: ${(await response.json()).sites}.`);
  },
});
