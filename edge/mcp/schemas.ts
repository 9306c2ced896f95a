// Skills' schemas as JSON Schema, without what only costs a model its context. They use no `$ref`,
// which some clients refuse.
import { z } from "zod";

type Node = z.core.JSONSchema.BaseSchema;

/** A bound this high only guards the edge. No agent needs it, and a refusal would name it. */
const FAR_BOUND = 1_000_000;
/** An argument's path is "properties", and its name. */
const ARGUMENT_DEPTH = 2;

/**
 * Output is described as input is, because that form does not forbid further properties, so a
 * client that cached it survives a new field.
 */
function convert(schema: z.ZodType, trim: (node: Node, depth: number) => void): Node {
  const { $schema: _dialect, ...plain } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema: node, path }) {
      if ((node.maximum ?? 0) >= FAR_BOUND) delete node.maximum;
      if ((node.minimum ?? 0) <= -FAR_BOUND) delete node.minimum;
      // Either says it better than a regular expression.
      if (node.format || node.description) delete node.pattern;
      delete node.propertyNames;
      trim(node, path.length);
    },
  });
  return plain;
}

export function inputSchema(schema: z.ZodType): object {
  return convert(schema, (node, depth) => {
    // An argument states its own rules. Its parts are ids and address lines, far below their limits.
    if (depth <= ARGUMENT_DEPTH) return;
    if (node.additionalProperties === false) delete node.additionalProperties;
    delete node.minLength;
    delete node.maxLength;
  });
}

export function outputSchema(schema: z.ZodType): object {
  const plain = convert(schema, (node, depth) => {
    // Inside an answer, a model sees for itself what is there.
    if (depth > 0) delete node.required;
  });
  // An answer can have ten amounts. A shape with a title is spelled out once, and then only named.
  const spelledOut = new Set<string>();
  return JSON.parse(JSON.stringify(plain, (_key, node: Node | null) => {
    if (typeof node?.title !== "string") return node;
    if (spelledOut.has(node.title)) return { ...node, properties: undefined };
    spelledOut.add(node.title);
    return node;
  }));
}
