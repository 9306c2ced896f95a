import { z } from "zod";
import { INVALID_PARAMS, NOT_SERVED, RpcError } from "../pipeline/json-rpc.ts";
import type { CallResult } from "../pipeline/pipeline.ts";
import { describeIssues } from "../refusal.ts";

export const TASK_NOT_FOUND = new RpcError(200, -32001, "Task not found: this agent keeps none");

const UNSUPPORTED_CONTENT = new RpcError(200, -32005, "A part must be text or data, not a file");

const Part = z.object({ text: z.string().optional(), data: z.unknown().optional() });
type Part = z.infer<typeof Part>;

const SendMessage = z.object({
  message: z.object({
    parts: z.array(Part).min(1),
    contextId: z.string().max(256).optional(),
    taskId: z.string().optional(),
  }),
});

const SkillCall = z.strictObject({ skill: z.string(), arguments: z.unknown().optional() });

function invalid(message: string): RpcError {
  return new RpcError(200, INVALID_PARAMS, message);
}

/** A data part names a skill. Without one, the text is a search of the catalog. */
function callIn(parts: Part[]): z.infer<typeof SkillCall> {
  const [data, ...more] = parts.map((part) => part.data).filter((data) => data !== undefined);
  if (data === undefined) {
    const query = parts.map(({ text }) => text).join(" ").trim();
    return { skill: "browse_catalog", arguments: query ? { query } : {} };
  }
  const call = SkillCall.safeParse(data);
  if (call.success && more.length === 0) return call.data;
  throw invalid('A message holds at most one data part, as {"skill": "…", "arguments": {…}}');
}

/** The call that a `SendMessage` asks for. */
export function readMessage(params: unknown) {
  const parsed = SendMessage.safeParse(params);
  if (!parsed.success) throw invalid(describeIssues(parsed.error));
  const { parts, contextId, taskId } = parsed.data.message;
  if (taskId) throw TASK_NOT_FOUND;
  if (parts.some(({ text, data }) => text === undefined && data === undefined)) {
    throw UNSUPPORTED_CONTENT;
  }
  return { ...callIn(parts), contextId };
}

/** The parts that answer a call. It throws where the request itself was at fault. */
export function toParts(result: CallResult, skill: string): Part[] {
  switch (result.kind) {
    case "ok":
      return [{ text: JSON.stringify(result.output) }, { data: result.output }];
    // No access token names this address as its audience, so only an order token works here.
    case "challenged":
    case "failed": {
      const { code, message } = result;
      return [{ text: `${code}: ${message}` }, { data: { error: { code, message } } }];
    }
    case "invalid_arguments":
      throw invalid(result.message);
    case "unknown_skill":
      throw invalid(`The agent card lists no skill ${JSON.stringify(skill.slice(0, 64))}`);
    default:
      throw NOT_SERVED[result.kind];
  }
}
