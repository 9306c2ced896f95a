import { createHash } from "node:crypto";
import { z } from "zod";
import { type AuditHead, AuditRecord } from "../../shared/audit.ts";
import { canonicalJson, Jwks } from "../../shared/signing.ts";
import {
  Checkpoint,
  extend,
  genesis,
  Seal,
  signatureChecker,
  type Statement,
  Trailer,
} from "./chain.ts";

const Header = Jwks.extend({
  type: z.literal("header"),
  format: z.literal("lintel-audit"),
  v: z.literal(1),
  site: z.string().regex(/^[!-~]+$/),
});
const RecordLine = z.object({ type: z.literal("record"), hash: z.string(), record: AuditRecord });
const Line = z.discriminatedUnion("type", [Header, Checkpoint, RecordLine, Seal, Trailer]);

export type VerifyOptions = {
  /** The only keys to trust. Without it, the bundle is checked against the keys that it carries. */
  jwks?: Jwks;
  /** A head seen earlier, which the log must pass through. */
  head?: AuditHead;
};

export type VerifiedBundle = {
  site: string;
  records: number;
  /** How many records a signed checkpoint stands in for. */
  pruned: number;
  head: AuditHead;
  exportedAt: string;
  /** The ids of the keys that signed. */
  kids: string[];
  /** What became of the `head` option: a pruned one can no longer be checked. */
  earlierHead?: "intact" | "pruned";
};

type Code = "malformed" | "out_of_sequence" | "altered" | "untrusted" | "cut_off" | "rewritten";

export class BundleError extends Error {
  override name = "BundleError";

  constructor(readonly code: Code, readonly line: number, reason: string) {
    super(`Line ${line}: ${reason}`);
  }
}

function parseLine(text: string, number: number): z.infer<typeof Line> {
  let line;
  try {
    line = Line.parse(JSON.parse(text));
  } catch (error) {
    const reason = error instanceof z.ZodError
      ? `this is not a line of a version 1 audit bundle (see "${error.issues[0]?.path.join(".")}")`
      : "this is not JSON; the file is damaged, cut off or not an audit bundle";
    throw new BundleError("malformed", number, reason);
  }
  // An added or repeated field would show a reader something that no hash covers.
  if (canonicalJson(line) !== text) {
    throw new BundleError("altered", number, `this ${line.type} was edited or reformatted`);
  }
  return line;
}

/** Follows one site's chain line by line. Its methods throw at the first line that is wrong. */
function followChain({ site, keys }: z.infer<typeof Header>, options: VerifyOptions) {
  const trusted = options.jwks ?? { keys };
  const isSigned = signatureChecker(trusted);
  const earlier = options.head;
  const kids = new Set<string>();
  let head = genesis(site);
  let sealed = 0;
  let pruned = 0;

  function moveTo(next: AuditHead, at: number) {
    head = { seq: next.seq, hash: next.hash };
    if (earlier?.seq !== head.seq || earlier.hash === head.hash) return;
    const reason = `the log up to record ${head.seq} differs from the head seen earlier`;
    throw new BundleError("rewritten", at, reason);
  }

  function checkSignature(statement: Statement, at: number) {
    const what = `the ${statement.type} at record ${statement.seq}`;
    if (statement.site !== site) throw new BundleError("altered", at, `${what} is another site's`);
    if (!trusted.keys.some(({ kid }) => kid === statement.kid)) {
      const reason = `${what} is signed by an unknown key, ${JSON.stringify(statement.kid)}`;
      throw new BundleError("untrusted", at, reason);
    }
    if (!isSigned(statement)) throw new BundleError("altered", at, `${what} has a bad signature`);
    kids.add(statement.kid);
  }

  function checkReached({ type, seq, hash }: Statement, at: number) {
    if (seq !== head.seq) {
      const reason = `the ${type} belongs after record ${seq}, but ` +
        (seq > head.seq ? `record ${head.seq + 1} is missing` : `follows record ${head.seq}`);
      throw new BundleError("out_of_sequence", at, reason);
    }
    if (hash === head.hash) return;
    const reason = `records ${Math.min(sealed + 1, seq)} to ${seq} are not those that were signed`;
    throw new BundleError("altered", at, reason);
  }

  return {
    record({ record, hash }: z.infer<typeof RecordLine>, at: number) {
      const next = extend(head, canonicalJson(record));
      if (record.seq !== next.seq) {
        const reason = `expected record ${next.seq}, but found record ${record.seq}`;
        throw new BundleError("out_of_sequence", at, reason);
      }
      if (hash !== next.hash) {
        const reason = `record ${next.seq} was edited, or comes from another log`;
        throw new BundleError("altered", at, reason);
      }
      moveTo(next, at);
    },

    checkpoint(checkpoint: Checkpoint, at: number) {
      if (head.seq > 0) {
        throw new BundleError("out_of_sequence", at, `a checkpoint follows record ${head.seq}`);
      }
      checkSignature(checkpoint, at);
      moveTo(checkpoint, at);
      sealed = pruned = head.seq;
    },

    seal(seal: Seal, at: number) {
      checkSignature(seal, at);
      checkReached(seal, at);
      sealed = head.seq;
    },

    finish(trailer: z.infer<typeof Trailer>, digest: string, at: number): VerifiedBundle {
      checkSignature(trailer, at);
      checkReached(trailer, at);
      if (sealed !== head.seq) {
        throw new BundleError("altered", at, `records ${sealed + 1} to ${head.seq} have no seal`);
      }
      if (trailer.digest !== digest) {
        const reason = "the records are whole, but the header or a seal above was changed";
        throw new BundleError("altered", at, reason);
      }
      if (earlier && earlier.seq > head.seq) {
        const reason = `the log ends at record ${head.seq}, but had reached ${earlier.seq} earlier`;
        throw new BundleError("rewritten", at, reason);
      }
      const records = head.seq - pruned;
      const result = { site, records, pruned, head, exportedAt: trailer.time, kids: [...kids] };
      if (!earlier) return result;
      return { ...result, earlierHead: earlier.seq < pruned ? "pruned" : "intact" };
    },
  };
}

/** Checks an exported bundle in constant memory. Throws a `BundleError` that names the place. */
export async function verifyBundle(
  lines: AsyncIterable<string>,
  options: VerifyOptions = {},
): Promise<VerifiedBundle> {
  const seen = createHash("sha256");
  let chain: ReturnType<typeof followChain> | undefined;
  let verified: VerifiedBundle | undefined;
  let at = 0;
  for await (const raw of lines) {
    at++;
    // A byte order mark, Windows line ends and blank lines change nothing that was signed.
    const text = raw.trim();
    if (!text) continue;
    if (verified) throw new BundleError("malformed", at, "nothing may follow the trailer");
    const line = parseLine(text, at);
    if (line.type === "header") {
      if (chain) throw new BundleError("malformed", at, "a bundle has only one header");
      chain = followChain(line, options);
    } else if (!chain) throw new BundleError("cut_off", at, "the header is missing");
    else if (line.type === "record") chain.record(line, at);
    else if (line.type === "seal") chain.seal(line, at);
    else if (line.type === "checkpoint") chain.checkpoint(line, at);
    else verified = chain.finish(line, seen.copy().digest("hex"), at);
    seen.update(`${text}\n`);
  }
  if (verified) return verified;
  const reason = chain ? "the file ends here, without its trailer" : "the file is empty";
  throw new BundleError("cut_off", Math.max(at, 1), reason);
}
