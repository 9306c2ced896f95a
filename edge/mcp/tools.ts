import type { Resource } from "../oauth/addresses.ts";
import { challengeReply } from "../oauth/challenge.ts";
import { INVALID_PARAMS, INVALID_REQUEST, NOT_SERVED, RpcError } from "../pipeline/json-rpc.ts";
import type { CallResult } from "../pipeline/pipeline.ts";
import type { Annotations, Skill } from "../skills/skill.ts";
import { NEWEST_HANDSHAKE } from "./revisions.ts";
import { inputSchema, outputSchema } from "./schemas.ts";
import type { Result } from "./result.ts";

export interface Tool {
  name: string;
  title: string;
  description: string;
  inputSchema: object;
  outputSchema: object;
  annotations: Annotations;
}

const tools = new WeakMap<Skill, Tool>();

export function toTool(skill: Skill): Tool {
  const { id, title, description, input, output, annotations } = skill;
  const tool = tools.get(skill) ?? {
    name: id,
    title,
    description,
    inputSchema: skill.ownSchema?.json ?? inputSchema(input),
    outputSchema: outputSchema(output),
    annotations,
  };
  tools.set(skill, tool);
  return tool;
}

/** Text only: some clients check `structuredContent` against the output schema even on errors. */
function toolError(text: string): Result {
  return { content: [{ type: "text", text }], isError: true };
}

/** The `tools/call` result for a call's outcome. It throws where MCP wants a protocol error. */
export function toToolResult(result: CallResult, revision: string, resource: Resource): Result {
  switch (result.kind) {
    case "ok": {
      const { sill_mode: mode, message } = result.output;
      const structuredJson = JSON.stringify(result.output);
      const text = mode === "discovery" ? message : structuredJson;
      return { content: [{ type: "text", text }], structuredJson };
    }
    case "failed":
      return toolError(`${result.code}: ${result.message}`);
    case "challenged": {
      const { status, headers } = challengeReply(result, resource);
      const message = `${result.code}: ${result.message}`;
      throw new RpcError(status, INVALID_REQUEST, message, undefined, headers);
    }
    case "invalid_arguments":
      // Since 2025-11-25 the model is told, so that it can correct itself.
      if (revision >= NEWEST_HANDSHAKE) return toolError(result.message);
      throw new RpcError(200, INVALID_PARAMS, result.message);
    case "unknown_skill":
      throw new RpcError(200, INVALID_PARAMS, "unknown_tool");
    default:
      throw NOT_SERVED[result.kind];
  }
}
