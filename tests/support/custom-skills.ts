import assert from "node:assert/strict";
import { EMPTY_CATALOG } from "../../edge/sites/site.ts";
import { newSiteKey, siteKvKey } from "../../edge/sites/store.ts";
import { CustomSkillList } from "../../shared/custom-skills.ts";
import { SIGNATURE_HEADER, signRequest } from "../../shared/signature.ts";
import { PROFILE } from "./connect.ts";
import { eventually } from "./eventually.ts";
import { inProcessEdge } from "./in-process.ts";

export function serve(handler, certificate = {}) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {}, ...certificate }, handler);
}

/** What the admin screen does. `send` takes an action and its body. */
export function owner(send) {
  const act = async (action, body = {}) => CustomSkillList.parse(await send(action, body));
  const settled = (id) =>
    eventually(async () => {
      const skill = (await act("list")).skills.find(({ skill_id }) => skill_id === id);
      assert(skill.state !== "checking" && skill.test?.state !== "running", JSON.stringify(skill));
      return skill;
    });
  return {
    act,
    settled,
    /** Saves a skill and waits for its probe. */
    async add(form) {
      const { skills, secret } = await act("create", { skill: form });
      return { ...await settled(skills.at(-1).skill_id), secret };
    },
    async test(id, input) {
      await act("test", { id, arguments: JSON.stringify(input) });
      return (await settled(id)).test;
    },
  };
}

/** An edge in this process with one verified site, whose plugin the test plays. */
export async function siteOnEdge(home, { key = newSiteKey(), secret = "a-site-secret" } = {}) {
  const app = await inProcessEdge({
    env: { LINTEL_URL: "http://edge.localhost", LINTEL_ALLOW_LOOPBACK: "on" },
  });
  const { kv, vault, clock, audit } = app.edge;
  const sealed = vault.seal(`site-secret ${key}`, secret);
  await kv.set(siteKvKey(key), {
    format: 1,
    key,
    state: "verified",
    createdAt: clock(),
    shop: { home, secret: sealed, invite: "", provedAt: clock(), triedAt: clock() },
    profile: { ...PROFILE, woocommerce: false },
    catalog: EMPTY_CATALOG,
  });

  async function rpc(method, params?) {
    const message = { jsonrpc: "2.0", id: 1, method, params };
    return await app.post(`/v1/mcp/${key}`, message, {
      headers: { "mcp-protocol-version": "2025-11-25" },
    });
  }

  function asPlugin(operation, input) {
    const body = JSON.stringify(input);
    const message = { direction: "to-edge", site: key, operation, body };
    const headers = { [SIGNATURE_HEADER]: signRequest(secret, message, clock()).signature };
    return app.post(`/v1/plugin/${key}/${operation}`, body, { headers });
  }

  return {
    ...app,
    ...owner(async (action, input) => {
      const { status, json } = await asPlugin(`custom-skills/${action}`, input);
      if (status !== 200) throw Object.assign(new Error(json.message), { code: json.code });
      return json;
    }),
    key,
    asPlugin,
    rpc,
    tools: async () => (await rpc("tools/list")).json.result.tools,
    call: async (name, input = {}) =>
      (await rpc("tools/call", { name, arguments: input })).json.result,
    records: async () => (await audit.read(key, { limit: 100 })).records,
  };
}
