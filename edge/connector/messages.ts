import {
  type Operation,
  type OperationOutput,
  operations,
  ShopReply,
} from "../../shared/connector.ts";
import { openReply } from "../../shared/signature.ts";
import type { Reply } from "../outbound/mod.ts";
import { describeIssues } from "../refusal.ts";
import { ShopError } from "./link.ts";
import { obstacleIn } from "./obstacles.ts";

/** The JSON that the shop signed for the request with this nonce. */
export function signedJson(
  secret: string,
  nonce: string,
  output: string,
  reply?: Reply,
): string {
  const json = openReply(secret, nonce, output);
  if (json !== undefined) return json;
  if (output.includes('"stale_signature"')) {
    throw new ShopError("wrong_clock", "The shop's clock is more than five minutes off.");
  }
  if (output.includes('"bad_signature"')) {
    throw new ShopError("wrong_secret", "The site at this address holds another connection.");
  }
  if (/\nlintel-reply [0-9a-f]{64} /.test(output)) {
    throw new ShopError(
      "cached_reply",
      "The shop's answer was to another request, or was altered.",
    );
  }
  throw (reply && obstacleIn(reply)) ?? new ShopError(
    "not_lintel",
    "The shop's address answered, but not from the Lintel plugin. A firewall, a cache or a PHP error may be in the way.",
    { status: reply?.status },
  );
}

function readReply(operation: Operation, json: string) {
  try {
    return ShopReply.parse(JSON.parse(json));
  } catch {
    throw new ShopError("bad_reply", `The shop's answer to "${operation}" is no result or error.`);
  }
}

/** The operation's result, or the shop's refusal as a `ShopError`. */
export function readResult<O extends Operation>(operation: O, json: string): OperationOutput<O> {
  const reply = readReply(operation, json);
  if ("error" in reply) throw new ShopError(reply.error.code, reply.error.message);
  const result = operations[operation].output.safeParse(reply.result);
  if (!result.success) {
    const faults = describeIssues(result.error);
    throw new ShopError("bad_reply", `The shop's answer to "${operation}" is malformed: ${faults}`);
  }
  // TypeScript cannot tie the schema looked up above to O.
  return result.data as OperationOutput<O>;
}
