import { Buffer } from "node:buffer";
import { z } from "zod";
import { SearchError } from "./error.ts";
import { Reading } from "./query.ts";
import type { Position } from "./ranking.ts";
import { hash } from "./store/hash.ts";
import { ANALYSER } from "./store/layout.ts";

const MAX_CURSOR_LENGTH = 512;

/** Where a page ended, with every choice that its search made by looking at the catalog. */
interface Cursor {
  after: Position;
  reading: Reading;
  fullOnly: boolean;
}

const { weights, alternatives } = Reading.shape;
const Fields = z.tuple([z.number(), z.number(), z.boolean(), weights, alternatives]);

/** `search` is any text that differs between searches. The cursor is good only with the same. */
export function writeCursor({ after, reading, fullOnly }: Cursor, search: string): string {
  const fields = [after.key, after.place, fullOnly, reading.weights, reading.alternatives];
  const body = Buffer.from(JSON.stringify(fields)).toString("base64url");
  return `${body}.${checksum(body, search)}`;
}

export function readCursor(text: string, search: string): Cursor {
  const body = text.slice(0, text.lastIndexOf("."));
  if (text.length > MAX_CURSOR_LENGTH || text !== `${body}.${checksum(body, search)}`) {
    throw invalidCursor();
  }
  try {
    const json = Buffer.from(body, "base64url").toString();
    const [key, place, fullOnly, weights, alternatives] = Fields.parse(JSON.parse(json));
    return { after: { key, place }, reading: { weights, alternatives }, fullOnly };
  } catch {
    throw invalidCursor();
  }
}

/** It catches mistakes. It need not stop forgery: a cursor opens nothing that a search does not. */
function checksum(body: string, search: string): string {
  return (hash(`${ANALYSER} ${body} ${search}`) >>> 0).toString(36);
}

function invalidCursor(): SearchError {
  return new SearchError(
    "invalid_cursor",
    "Cannot continue from this cursor: it must be passed unchanged, with the query, filters and " +
      "sort of the search that gave it. Leave it out to start again.",
  );
}
