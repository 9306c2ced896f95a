import fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { globSync } from "node:fs";
import { z } from "zod";
import { createApp } from "../edge/app.ts";
import { tokensOf } from "../edge/oauth/tokens.ts";
import { createOutbound, OutboundError } from "../edge/outbound/mod.ts";
import { fromForm } from "../edge/relay/definitions.ts";
import { mintSecret } from "../edge/relay/signature.ts";
import { skillStatuses } from "../edge/skills/registry.ts";
import { Profile } from "../shared/admin.ts";
import { AuditFormat, AuditHead } from "../shared/audit.ts";
import { DAY } from "../shared/clock.ts";
import { ProxiedRequest } from "../shared/connector.ts";
import { CustomSkillForm } from "../shared/custom-skills.ts";
import { Mandate } from "../shared/mandate.ts";
import { CurrencyFormat } from "../shared/money.ts";
import { ConsentDecision, ConsentId, GuestAttempt } from "../shared/oauth.ts";
import { Guardrails, OrderFacts } from "../shared/orders.ts";
import { SIGNATURE_HEADER, signRequest } from "../shared/signature.ts";
import { brokenBody, junk, like, likeZod, runs, text } from "./support/fuzz.ts";
import { inProcessEdge, OPERATOR_SECRET } from "./support/in-process.ts";
import { ROOT } from "./support/process.ts";

/** In everything that the other site holds. */
const CANARY = "Zqxcanary";
const HEADERS = [
  ...[
    "origin",
    "content-type",
    "accept",
    "authorization",
    "user-agent",
    "x-forwarded-for",
    "cookie",
  ],
  ...["if-none-match", "mcp-protocol-version", "mcp-method", "mcp-name", "a2a-version"],
];

/** Every message that has a shared schema, so a route's own is among them. */
async function sharedMessages() {
  const files = globSync("shared/*.ts", { cwd: ROOT }).filter((file) => !file.includes(".test."));
  const modules = await Promise.all(files.sort().map((file) => import(`../${file}`)));
  const named = modules.flatMap((module) => Object.entries(module));
  const requests = named.filter(([name]) => /(Request|Query|Registration)$/.test(name));
  const small = z.object({ profile: Profile, days: z.int(), seen: AuditHead, format: AuditFormat });
  const order = z.object({ facts: OrderFacts, guardrails: Guardrails });
  return [
    small,
    order,
    ...requests.map(([, schema]) => schema).filter((one) => one instanceof z.ZodType),
  ];
}

/** Two sites whose shops never answer. No socket is opened, whatever address is given. */
async function twoSites() {
  const send = () => Promise.reject(new OutboundError("connection", "Nothing answers here."));
  const outbound = { ...createOutbound({ allowLoopback: false }), send };
  const app = await inProcessEdge({ env: { LINTEL_RATE_LIMITS: "off" }, outbound });

  async function addShop(name, file?) {
    const key = await app.addSite(file);
    const { secret, sealed } = app.edge.secrets.create(key);
    const site = await app.edge.sites.update(key, (site) => {
      const skills = Object.fromEntries(skillStatuses(site).map(({ id }) => [id, true]));
      const now = Date.now();
      const home = `https://${name.toLowerCase()}.example`;
      return {
        ...site,
        shop: { home, secret: sealed, invite: "", provedAt: now, triedAt: now },
        profile: {
          ...site.profile,
          name,
          woocommerce: true,
          settings: { ...site.profile.settings, skills },
        },
      };
    });
    const call = { skill: name, protocol: "mcp", caller: name, outcome: "ok", durationMs: 1 };
    await app.edge.audit.record(key, { ...call, arguments: {}, search: { words: name, found: 0 } });
    const form = {
      name: "mug",
      description: name,
      mode: "webhook",
      endpoint: `${site.shop.home}/hook`,
    };
    const skill = fromForm(
      app.edge,
      site,
      CustomSkillForm.parse(form),
      mintSecret(app.edge.vault, key).sealed,
    );
    await app.edge.sites.update(key, () => ({ ...site, customSkills: [skill] }));
    return { key, secret, site: await app.edge.sites.read(key) };
  }
  const file = new TextEncoder().encode(`Type,Name,Regular price\nsimple,${CANARY} mug,5\n`);
  return { ...app, own: await addShop("Shop"), other: await addShop(CANARY, file) };
}

async function rpcMessages({ post, own }) {
  const list = await post(`/v1/mcp/${own.key}`, { jsonrpc: "2.0", id: 1, method: "tools/list" });
  const call = fc.oneof(
    ...list.json.result.tools.map(({ name, inputSchema }) =>
      fc.tuple(fc.constant(name), like(inputSchema))
    ),
  );
  const message = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
  const methods = fc.constantFrom(
    "initialize",
    "tools/list",
    "tools/call",
    "server/discover",
    "ping",
    "SendMessage",
    "GetTask",
  );
  const odd = fc.record({
    jsonrpc: fc.constant("2.0"),
    id: junk,
    method: fc.oneof(methods, text),
    params: junk,
  }, {
    requiredKeys: ["jsonrpc", "method"],
  });
  const mostly = (arbitrary) =>
    fc.oneof({ arbitrary, weight: 6 }, odd, fc.array(odd, { maxLength: 3 }));
  return {
    mcp: mostly(call.map(([name, input]) => message("tools/call", { name, arguments: input }))),
    a2a: mostly(
      call.map(([skill, input]) =>
        message("SendMessage", { message: { parts: [{ data: { skill, arguments: input } }] } })
      ),
    ),
  };
}

const Approval = z.object({
  facts: OrderFacts,
  guardrails: Guardrails,
  mandate: Mandate,
  currency: CurrencyFormat,
  reasons: z.array(z.string()),
});

/** An approval gets as far as the guardrails only if all its parts name one currency. */
function inOneCurrency(approval) {
  const currency = approval?.mandate?.signed?.intent?.currency;
  if (!currency) return approval;
  return {
    ...approval,
    facts: { ...approval.facts, currency },
    guardrails: { ...approval.guardrails, currency },
    currency: { ...approval.currency, code: currency },
  };
}

/** For the operations whose schema no mixture of the shared messages gets past. */
function ownMessages({ edge, own }) {
  const sealed = tokensOf(edge.vault, own.key).seal("request", {
    prompt: { scopes: ["orders:read"] },
    redirectUri: "https://client.example/callback",
    expiresAt: edge.clock() + DAY,
  });
  const decision = fc.tuple(likeZod(ConsentDecision), fc.boolean())
    .map(([decision, isSealed]) => isSealed ? { ...decision, request: sealed } : decision);
  return {
    "orders/approve": likeZod(Approval, 1).map(inOneCurrency),
    "refunds/approve": likeZod(z.object({ reference: z.string() })),
    "consent/prompt": decision,
    "consent/decide": decision,
    "consent/attempt": likeZod(GuestAttempt),
    "consent/withdraw": likeZod(z.object({ id: ConsentId })),
  };
}

function bodiesFor(path, { rpc, shared }) {
  const [, proxy, door] = /(proxy)?\/(mcp|a2a)(?:\/:key)?$/.exec(path) ?? [];
  if (!door) {
    return fc.tuple(shared, shared, shared).map((parts) =>
      Object.assign({}, ...parts.filter((part) => part?.constructor !== String))
    );
  }
  if (!proxy) return rpc[door];
  return fc.tuple(likeZod(ProxiedRequest, 2), rpc[door], fc.nat(5)).map((
    [request, message, resumes],
  ) => ({
    ...request,
    headers: { "a2a-version": "1.0", ...request?.headers },
    resume: resumes === 0 ? request?.resume : undefined,
    body: Buffer.from(JSON.stringify(message)).toString("base64"),
  }));
}

const inUrl = (value) => encodeURIComponent(value.toWellFormed()).slice(0, 4000);
const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 7 }, arbitrary);

Deno.test("no request makes a route fail, hang or tell of another site", {
  // Requests start work that nobody waits for.
  sanitizeOps: false,
  sanitizeResources: false,
}, async (t) => {
  await using app = await twoSites();
  const { edge, own, other } = app;
  const messages = {
    rpc: await rpcMessages(app),
    own: ownMessages(app),
    shared: fc.oneof(...(await sharedMessages()).map((schema) => likeZod(schema, 2))),
  };
  const routes = new Set(
    createApp(edge).routes.filter(({ method }) => method !== "ALL").map(({ method, path }) =>
      `${method} ${path}`
    ),
  );
  assert(routes.size > 30);

  for (const [method, pattern] of [...routes].map((route) => route.split(" "))) {
    const operation = /^\/v1\/plugin\/:key\/(.+)/.exec(pattern)?.[1];
    const asOperator = pattern.startsWith("/v1/operator");
    const hasBody = !["GET", "HEAD"].includes(method);
    const requests = fc.record({
      // Only a signed route must keep the other site's data from one who knows its key.
      key: rarely(operation ? fc.oneof(text, fc.constant(other.key)) : text),
      parameter: text,
      query: rarely(fc.dictionary(text, text, { maxKeys: 3 })),
      headers: rarely(fc.dictionary(fc.constantFrom(...HEADERS), fc.string({ size: "medium" }))),
      message: hasBody
        ? messages.own[operation] ?? bodiesFor(pattern, messages)
        : fc.constant(undefined),
      broken: rarely(brokenBody),
    });
    let understood = 0;

    const property = fc.asyncProperty(
      requests,
      async ({ key = own.key, parameter, ...request }) => {
        await edge.sites.update(own.key, () => own.site);
        const path = pattern.replace(":key", inUrl(key)).replace(
          /:\w+(\{.*?\})?|\*/g,
          inUrl(parameter),
        );
        const body = hasBody
          ? (request.broken ?? JSON.stringify(request.message)).toWellFormed()
          : undefined;
        const signed = { direction: "to-edge", site: key, operation, body };
        const headers = {
          "content-type": "application/json",
          "a2a-version": "1.0",
          ...request.headers,
          ...operation &&
            { [SIGNATURE_HEADER]: signRequest(own.secret, signed, edge.clock()).signature },
          ...asOperator && { authorization: `Bearer ${OPERATOR_SECRET}` },
        };
        const url = `${path}?${new URLSearchParams(request.query)}`;
        const response = await app.request(url, { method, headers, body });
        const answer = await response.text();
        if (![401, 404, 413].includes(response.status) && !answer.includes('"bad_request"')) {
          understood++;
        }

        const faults = app.logs.splice(0).filter(({ level }) => level === "error");
        assert.deepEqual(faults, []);
        assert(response.status < 500, `HTTP ${response.status}: ${answer}`);
        assert(asOperator || !answer.toLowerCase().includes(CANARY.toLowerCase()), answer);
      },
    );

    await t.step(`${method} ${pattern}`, async () => {
      const count = !hasBody || method === "OPTIONS" ? 15 : /mcp|a2a/.test(pattern) ? 200 : 50;
      await fc.assert(property, { ...runs(count), timeout: 20_000, endOnFailure: true });
      if (operation) assert(understood > 0, "None got past the signature and the schema");
    });
  }
});
