import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip } from "node:zlib";
import { OutboundError } from "./error.ts";

const DECOMPRESSORS = new Map<string, () => Transform>([
  ["gzip", createGunzip],
  ["br", createBrotliDecompress],
]);

export const ACCEPT_ENCODING = [...DECOMPRESSORS.keys()].join(", ");

export interface BodyLimits {
  /** The most that the body may hold once decompressed. */
  maxBytes: number;
  /**
   * Asked as each piece arrives; true ends the reply there. Search `added` rather than
   * `textSoFar` on every call, or a reply sent in tiny pieces costs quadratic time.
   */
  until?: (textSoFar: string, added: string) => boolean;
}

/** Reads a reply's body as UTF-8 text. */
export async function readBody(
  url: URL,
  body: Readable,
  encoding: string,
  { maxBytes, until }: BodyLimits,
): Promise<string> {
  const decompress = DECOMPRESSORS.get(encoding.toLowerCase());
  // A failure anywhere in the pipeline surfaces in the loop below.
  const chunks = decompress ? pipeline(body, decompress(), () => {}) : body;
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > maxBytes) {
      const message = `The reply from ${url.host} is over the limit of ${maxBytes} bytes.`;
      throw new OutboundError("too_large", message);
    }
    const added = decoder.decode(chunk, { stream: true });
    text += added;
    if (until?.(text, added)) return text;
  }
  return text + decoder.decode();
}
