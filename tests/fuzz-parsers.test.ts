// The CSV reader, the cursor, the audit verifier and the text cleaner have property tests beside them.
import fc from "fast-check";
import assert from "node:assert/strict";
import { toProduct } from "../edge/catalog/product.ts";
import { readConfig } from "../edge/config.ts";
import { readResult, signedJson } from "../edge/connector/messages.ts";
import { verifyCard } from "../edge/discovery/verify-card.ts";
import { callerOf, createAddressFinder } from "../edge/gateway/caller.ts";
import { readScope } from "../edge/mcp/scope.ts";
import { sanitise } from "../edge/relay/sanitise.ts";
import { findFault, parseSchema } from "../edge/relay/schema.ts";
import { parseEndpoint } from "../edge/relay/scope.ts";
import { buildIndex } from "../edge/search/mod.ts";
import { createVault } from "../edge/storage/vault.ts";
import { operations, Pricing } from "../shared/connector.ts";
import { Listing } from "../shared/product.ts";
import { verifyRequest } from "../shared/signature.ts";
import { brokenBody, junk, likeZod, runs, text } from "./support/fuzz.ts";
import { inProcessEdge } from "./support/in-process.ts";

/** A parser may refuse, but only with one of our own errors, which have a code. */
function holds(name, input, parse, count = 200) {
  Deno.test(name, () =>
    fc.assert(
      fc.asyncProperty(input, async (value) => {
        try {
          await parse(value);
        } catch (error) {
          if (typeof error.code !== "string" || error.code.startsWith("ERR_")) throw error;
        }
      }),
      { ...runs(count), timeout: 20_000, endOnFailure: true },
    ));
}

const joined = (...pieces) =>
  fc.array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 5 }, text), { maxLength: 8 })
    .map((parts) => parts.join(""));

const address = joined(
  "192.0.2.1",
  "2001:db8::1",
  "::ffff:",
  "[",
  "]",
  ":",
  "/",
  "8",
  "200",
  ",",
  "%eth0",
  "0x7f",
);

holds(
  "callers' addresses",
  fc.tuple(fc.array(address), address, address),
  ([trusted, peer, hops]) => {
    assert(callerOf(createAddressFinder(trusted)(peer, hops)).length < 40);
  },
);

holds(
  "settings",
  fc.tuple(
    fc.constantFrom("URL", "TRUSTED_PROXIES", "AUDIT_RETENTION_DAYS", "RATE_LIMITS"),
    fc.oneof(text, address),
  ),
  ([name, value]) =>
    readConfig({
      LINTEL_URL: "https://edge.example",
      LINTEL_OPERATOR_SECRET: "s".repeat(32),
      LINTEL_ENCRYPTION_KEY: "k".repeat(32),
      [`LINTEL_${name}`]: value,
    }),
);

holds(
  "signatures",
  joined("t=", "1", ",n=", "a".repeat(32), ",v1=", "f".repeat(64)),
  (signature) => {
    const message = { direction: "to-edge", site: "a", operation: "b", body: "" };
    assert.deepEqual(verifyRequest("secret", message, signature, 0), { refusal: "bad_signature" });
    assert.throws(() => signedJson("secret", "nonce", signature), { code: "not_lintel" });
  },
);

const vault = createVault("a key for tests");
holds("sealed tokens", joined("v1.", "AAAA", "A".repeat(40)), (token) => {
  assert.equal(vault.open("context", token), undefined);
});

holds("declared scopes", fc.oneof(junk, fc.array(junk, { size: "medium" })), (declared) => {
  assert(readScope(declared).ids.length <= 32);
}, 50);

holds(
  "a custom skill's answers",
  junk,
  (value) => assert(JSON.stringify(sanitise(value)).startsWith("{")),
);

holds(
  "a custom skill's address",
  joined(
    "https://",
    "shop.example",
    "other.example",
    "/",
    "..",
    "%2e",
    "@",
    ":",
    "\\",
    "?",
    "#",
    ".",
  ),
  (typed) => {
    const url = parseEndpoint(`https://${typed}`, "https://shop.example", "https://edge.example");
    assert.match(url.hostname, /(^|\.)shop\.example\.?$/);
  },
);

const KEYWORDS = [
  "type",
  "required",
  "enum",
  "const",
  "pattern",
  "format",
  "minimum",
  "multipleOf",
  "$ref",
];
const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.dictionary(
      fc.constantFrom(...KEYWORDS),
      fc.oneof(junk, fc.constantFrom("string", "#", "email")),
      { maxKeys: 2 },
    ),
    fc.record({
      properties: fc.dictionary(fc.constantFrom("a", "mug", "__proto__"), tie("schema")),
    }),
    fc.record({ items: tie("schema") }),
    fc.record({ anyOf: fc.array(tie("schema"), { maxLength: 2 }) }),
  ),
}));
holds(
  "a custom skill's schema, and arguments checked against it",
  fc.tuple(
    fc.oneof(schema.map((parts) => JSON.stringify({ type: "object", ...parts })), brokenBody),
    junk,
  ),
  ([typed, value]) =>
    findFault(parseSchema(typed), { a: value, mug: [value], [String(typed.length)]: 1 }),
);

holds(
  "a shop's replies",
  fc.oneof(
    ...Object.entries(operations).map(([name, { output }]) =>
      fc.tuple(
        fc.constant(name),
        fc.oneof(likeZod(output, 1).map((result) => JSON.stringify({ result })), brokenBody),
      )
    ),
  ),
  ([operation, json]) => readResult(operation, json),
  100,
);

Deno.test("no listing that a shop may send stops its catalog from being built", async () => {
  const valid = (schema) =>
    likeZod(schema, 0).map((value) => schema.safeParse(value).data).filter(Boolean);
  const property = fc.asyncProperty(valid(Listing), valid(Pricing), async (listing, pricing) => {
    await buildIndex([toProduct(listing, pricing)], []);
  });
  await fc.assert(property, { ...runs(50), endOnFailure: true });
});

Deno.test("an agent card with any member replaced does not verify", async () => {
  await using app = await inProcessEdge();
  const card = await (await app.request(`/v1/agent-card/${await app.addSite()}.json`)).json();
  const check = {
    origin: app.edge.config.url,
    now: Date.now(),
    loadKeys: () => app.edge.keyring.jwks(),
  };
  await verifyCard(card, check);
  const altered = (object) =>
    fc.tuple(fc.constantFrom(...Object.keys(object)), junk).map(([name, value]) => ({
      ...object,
      [name]: value,
    }));
  const cards = fc.oneof(
    junk,
    altered(card),
    altered(card.signing).map((signing) => ({ ...card, signing })),
  )
    .filter((other) => JSON.stringify(other) !== JSON.stringify(card));
  await fc.assert(
    fc.asyncProperty(
      cards,
      (other) => assert.rejects(verifyCard(other, check), { code: /^[a-z_]+$/ }),
    ),
    { ...runs(200), endOnFailure: true },
  );
});
