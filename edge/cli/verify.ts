import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { AuditHead } from "../../shared/audit.ts";
import { Jwks } from "../../shared/signing.ts";
import { verifyBundle } from "../audit/verify.ts";
import { SHOP_PATHS } from "../discovery/addresses.ts";
import { verifyCard } from "../discovery/verify-card.ts";
import { pluginRoute } from "../sites/endpoints.ts";
import { visibleText } from "../text/visible.ts";
import { type Command, defineCommand, UsageError } from "./command.ts";
import { fetchJson } from "./fetch-json.ts";

function parseUrl(text: string): URL {
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url) throw new UsageError(`"${text}" is not a web address.`);
  return url;
}

/** Keys are taken from the very address given: a redirect could lead to anyone's. */
async function readKeys(source: string): Promise<Jwks> {
  const value = source.includes("://")
    ? (await fetchJson(parseUrl(source), "error")).value
    : await new Response(await Deno.readFile(source)).json().catch(() => undefined);
  const keys = Jwks.safeParse(value);
  if (!keys.success) throw new UsageError(`${source} is not a JWKS of Ed25519 keys.`);
  return keys.data;
}

/** `url` is a card's address, or a shop's. Under plain permalinks the card is at a REST route. */
function fetchCard(url: URL) {
  if (url.pathname.endsWith(".json") || url.searchParams.has("rest_route")) {
    return fetchJson(url, "follow");
  }
  const home = url.origin + url.pathname.replace(/\/$/, "");
  return fetchJson(new URL(`${home}/${SHOP_PATHS.agentCard}`), "follow").catch((error) =>
    fetchJson(new URL(pluginRoute(home, SHOP_PATHS.agentCard)), "follow")
      .catch(() => Promise.reject(error))
  );
}

function parseHead(text: string): AuditHead {
  const [seq, hash] = text.trim().toLowerCase().split(":");
  const head = AuditHead.safeParse({ seq: Number(seq), hash });
  if (head.success) return head.data;
  throw new UsageError(`--head must be a record's number, a colon and its hash, not "${text}".`);
}

/** A stranger's words must not drive the terminal, or pass for a line of ours. */
function print(...lines: string[]): void {
  for (const line of lines) console.log(visibleText(line).replaceAll("\n", " "));
}

const card = defineCommand({
  summary: "Check an agent card's signature and expiry. Give its address, or the shop's",
  operands: ["url"],
  options: {},
  async run(_options, address) {
    const { value, origin } = await fetchCard(parseUrl(address));
    const { name, mcp_endpoint, skills, signing } = await verifyCard(value, {
      origin,
      now: Date.now(),
      loadKeys: (url) => readKeys(url.href),
    });
    print(
      `Verified: ${origin} published this card.`,
      `Name: ${name}`,
      `MCP endpoint: ${mcp_endpoint}`,
      `Skills: ${skills.map(({ id }) => id).join(", ") || "none"}`,
      `Key: ${signing.signing_key_id}`,
      `Expires: ${signing.expires_at}`,
    );
  },
});

const audit = defineCommand({
  summary: "Check an exported audit log. --jwks is the edge's keys, as an address or a file; " +
    "--head is a head seen earlier, as NUMBER:HASH",
  operands: ["file"],
  options: { jwks: { type: "string" }, head: { type: "string" } },
  async run(options, file) {
    const head = options.head === undefined ? undefined : parseHead(options.head);
    const jwks = options.jwks === undefined ? undefined : await readKeys(options.jwks);
    const lines = createInterface({ input: createReadStream(file), crlfDelay: Infinity });
    const log = await verifyBundle(lines, { jwks, head });
    print(
      `Verified: ${log.records} records of site ${log.site}, exported at ${log.exportedAt}.`,
      `Head: ${log.head.seq}:${log.head.hash}`,
      `Keys: ${log.kids.join(", ")}`,
    );
    if (log.pruned) print(`A signed checkpoint stands in for ${log.pruned} older records.`);
    if (log.earlierHead === "intact") print("The log passes through the head that you gave.");
    if (log.earlierHead === "pruned") print("The head that you gave was pruned, and is unchecked.");
    if (!jwks) print("The keys came from the file itself. To prove who signed it, give --jwks.");
  },
});

export const verifyCommands: Record<string, Command> = {
  "verify-card": card,
  "verify-audit": audit,
};
