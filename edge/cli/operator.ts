import { Problem } from "../../shared/admin.ts";
import { INVITE_DAYS } from "../sites/invites.ts";
import { defineCommand, UsageError } from "./command.ts";

export const EDGE_OPTION = { edge: { type: "string" } } as const;

/** Operator tasks go through the running edge, since on Deno Deploy only it can reach its KV. */
export async function askEdge(
  edge: string | undefined,
  method: "GET" | "POST",
  path: string,
  body?: object | ReadableStream<Uint8Array>,
): Promise<Response> {
  const url = URL.parse(`/v1/operator/${path}`, edge ?? Deno.env.get("LINTEL_URL"));
  const secret = Deno.env.get("LINTEL_OPERATOR_SECRET")?.trim();
  if (!url) throw new UsageError("Give the edge's address in --edge or LINTEL_URL.");
  if (!secret) throw new UsageError("Set LINTEL_OPERATOR_SECRET to the edge's operator secret.");
  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${secret}` },
    body: body instanceof ReadableStream ? body : body && JSON.stringify(body),
    redirect: "error",
  }).catch(() => {
    throw new UsageError(`Cannot reach the edge at ${url.origin}.`);
  });
  if (response.ok) return response;
  const problem = Problem.safeParse(await response.json().catch(() => undefined));
  throw new UsageError(problem.data?.message ?? `${url.origin} answered HTTP ${response.status}.`);
}

export const invite = defineCommand({
  summary: "Print a link that connects one shop",
  options: { ...EDGE_OPTION, days: { type: "string", default: String(INVITE_DAYS) } },
  async run({ edge, days }) {
    const response = await askEdge(edge, "POST", "invites", { days: Number(days) });
    console.log((await response.json()).link);
  },
});

export const sites = defineCommand({
  summary: "List the edge's sites, as a line of JSON each",
  options: EDGE_OPTION,
  async run({ edge }) {
    const response = await askEdge(edge, "GET", "sites");
    for (const site of (await response.json()).sites) console.log(JSON.stringify(site));
  },
});

export const revoke = defineCommand({
  summary: "Stop serving a site for good, and erase its catalog",
  operands: ["site-key"],
  options: EDGE_OPTION,
  async run({ edge }, key) {
    await askEdge(edge, "POST", `sites/${encodeURIComponent(key)}/revoke`);
    console.log(`Revoked ${key}.`);
  },
});

export const rotateKeys = defineCommand({
  summary: "Sign with a new key. What the old ones signed still verifies",
  options: EDGE_OPTION,
  async run({ edge }) {
    const response = await askEdge(edge, "POST", "keys/rotate");
    console.log(`Now signing with ${(await response.json()).kid}.`);
  },
});
