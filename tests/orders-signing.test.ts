import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash, createPublicKey, verify } from "node:crypto";
import { join } from "node:path";
import { verifyMandate } from "../edge/mandates/verify.ts";
import { OrderRequest } from "../edge/orders/request.ts";
import { signMandate } from "../shared/mandate.ts";
import { canonicalJson } from "../shared/signing.ts";
import { run, temporaryFolder } from "./support/process.ts";

const page = Deno.readTextFileSync(new URL("../docs/buying.md", import.meta.url));
const vector = JSON.parse(page.match(/### Test vector[^]*?```json([^]*?)```/)[1]);
const { mandate, ...terms } = vector.arguments;
const { site_id, agent_id, issued_at, intent } = mandate.signed;

/** Checks arguments as the edge would, for a shop that trusts this agent. */
function admit(args, agent, now) {
  const { mandate, ...request } = OrderRequest.parse(args);
  const profile = { settings: { trusted_agents: [agent] } };
  const site = { key: site_id, shop: { home: intent.merchant }, profile };
  return verifyMandate(mandate, { site, action: "place_order", request, now });
}

Deno.test("the documented test vector is what the page describes, and what Lintel signs", async () => {
  const { private_key, public_key } = vector;
  const { key_id, signature } = mandate.envelope;
  assert.equal(createHash("sha256").update(canonicalJson(terms)).digest("hex"), intent.digest);
  const key = createPublicKey({
    format: "jwk",
    key: { kty: "OKP", crv: "Ed25519", x: public_key },
  });
  const text = Buffer.from(`lintel-mandate-v1\n${canonicalJson(mandate.signed)}`);
  assert(verify(null, text, key, Buffer.from(signature, "base64url")));

  assert.deepEqual(await signMandate(mandate.signed, { key_id, private_key }), mandate);
  const agent = { id: agent_id, key_id, public_key };
  assert.equal(await admit(vector.arguments, agent, Date.parse(issued_at)), agent);
});

Deno.test("the commands make a key and a mandate that the edge accepts", async () => {
  await using folder = await temporaryFolder();
  const [key, order] = ["key.json", "order.json"].map((name) => join(folder.path, name));
  const lintel = (...args) => run(Deno.execPath(), ["run", "-A", "edge/cli/main.ts", ...args]);
  await Deno.writeTextFile(order, JSON.stringify(terms));

  const agent = JSON.parse(await lintel("mandate-key", "my-agent", key));
  await assert.rejects(lintel("mandate-key", "my-agent", key), /exists/);
  const sign = (amount) =>
    lintel(
      ...["mandate-sign", key, order, "--site", site_id, "--merchant", intent.merchant],
      ...["--currency", "eur", "--max-amount", amount],
    );
  assert.equal(await admit(JSON.parse(await sign("5000")), agent, Date.now()), agent);
  await assert.rejects(sign("49.99"), /--max-amount.*whole number/);
});
