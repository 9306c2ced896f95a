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
export function readBody(
  url: URL,
  body: Readable,
  encoding: string,
  { maxBytes, until }: BodyLimits,
): Promise<string> {
  const decompress = DECOMPRESSORS.get(encoding.toLowerCase());
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;

  /** Adds a chunk to the text, and says whether the reader has had enough. */
  function take(chunk: Uint8Array): boolean {
    bytes += chunk.length;
    if (bytes > maxBytes) {
      const message = `The reply from ${url.host} is over the limit of ${maxBytes} bytes.`;
      throw new OutboundError("too_large", message);
    }
    const added = decoder.decode(chunk, { stream: true });
    text += added;
    return until?.(text, added) ?? false;
  }

  return new Promise((resolve, reject) => {
    const chunks = decompress
      ? pipeline(body, decompress(), (error) => error && reject(error))
      : body;
    // Deno 2.5's zlib ignores backpressure within a chunk, and a few hundred bytes of Brotli can
    // hold gigabytes. Only a listener, unlike an iterator, runs in time to stop it.
    chunks.on("data", (chunk: Uint8Array) => {
      try {
        if (!take(chunk)) return;
        resolve(text);
      } catch (error) {
        reject(error);
      }
      chunks.destroy();
    });
    chunks.on("end", () => resolve(text + decoder.decode())).on("error", reject);
  });
}
