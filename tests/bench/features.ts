import { join } from "node:path";
import { generateProducts } from "../shop/generate.ts";
import { inProcessEdge } from "../support/in-process.ts";
import { exportOf } from "./export.ts";
import { load, timed } from "./load.ts";
import { type Options, type Row, startRig } from "./rig.ts";
import { waysTo } from "./ways.ts";

const AUDIT_RECORDS = 1_000_000;
const NEWLINE = 10;
const DOCUMENTS = [
  ".well-known/mcp/server-card.json",
  ".well-known/agent-card.json",
  "llms.txt",
  "agent",
];

/** One caller's median for each feature, by each way to it. */
export async function* features(options: Options): AsyncGenerator<Row> {
  await using rig = await startRig(options);
  const { shop, ask } = rig;
  const endpoints = await rig.connect();
  const alone = async (work, attempt) => {
    const { median, wrong } = await load(attempt, 1, options.seconds / 5);
    return { work, unit: "ms", lintel: median, wrong };
  };

  const id = (n) => String(ask.buyable(n).id);
  const basket = (size) => (n) => ({
    items: Array.from({ length: size }, (_, k) => ({ id: id(n * size + k) })),
  });
  const allAvailable = ({ items, live }) => live && items.every(({ available }) => available);
  const skills = [
    ["browse_catalog", "10 results", (n) => ({ query: ask.phrase(n) }), ({ total }) => total > 0],
    [
      "browse_catalog",
      "50 by price",
      (n) => ({ min_price: n % 999, sort: "price_asc", limit: 50 }),
      ({ total }) => total > 0,
    ],
    ["get_product", "", (n) => ({ id: id(n) }), (answer, n) => answer.id === id(n)],
    ["get_store_info", "", () => ({}), ({ categories }) => categories.length > 0],
    ["recommend", "", (n) => ({ product_ids: [id(n)] }), ({ products }) => products.length === 5],
    ["check_availability", "1 item", basket(1), allAvailable],
    ["check_availability", "50 items", basket(50), allAvailable],
  ];
  for (const [skill, size, args, isRight] of skills) {
    for (const [way, use] of Object.entries(waysTo(endpoints))) {
      const work = [skill, size, way].filter(Boolean).join(", ");
      yield await alone(work, async (n) => isRight(await use(skill, args(n)), n));
    }
  }
  const key = endpoints.edge.split("/").at(-1);
  const documents = [
    ...DOCUMENTS.map((path) => [`/${path}`, `${shop.url}/${path}`]),
    ["agent card at the edge", `${rig.edge.url}/v1/agent-card/${key}.json`],
    ["llms.txt at the edge", `${rig.edge.url}/v1/llms/${key}.txt`],
  ];
  for (const [work, url] of documents) {
    yield await alone(work, async () => (await (await fetch(url)).text()).includes(endpoints.shop));
  }

  using kv = await Deno.openKv(join(rig.edge.data, "lintel.sqlite3"));
  await using app = await inProcessEdge({ kv });
  for (const count of [100, options.products * 10]) {
    const file = exportOf(generateProducts(options.seed, count));
    yield {
      work: `CSV import, ${count} products`,
      unit: "ms",
      lintel: await timed(() => app.addSite(file)),
    };
  }

  const entry = {
    skill: "browse_catalog",
    protocol: "mcp/2026-07-28",
    caller: "bench",
    outcome: "ok",
    durationMs: 1,
  };
  for (let written = 0; written < AUDIT_RECORDS; written += 1000) {
    await Promise.all(
      Array.from(
        { length: 1000 },
        (_, n) => app.edge.audit.record(key, { ...entry, arguments: n }),
      ),
    );
  }
  const screens = {
    "state": ({ status }) => status.catalog.products === options.products,
    "audit": ({ records }) => records[0].seq > AUDIT_RECORDS,
    "audit?outcome=refused": ({ records }) => records.length === 0,
    "audit/summary": ({ days }) => days.reduce((sum, day) => sum + day.calls, 0) > AUDIT_RECORDS,
    "audit/check": ({ status }) => status === "intact",
  };
  for (const [route, isRight] of Object.entries(screens)) {
    yield await alone(
      `admin: ${route}`,
      async () => isRight(await shop.admin("GET", `/lintel/v1/admin/${route}`)),
    );
  }
  for (const format of ["bundle", "csv"]) {
    const { url } = await shop.admin("POST", "/lintel/v1/admin/audit/export", { format });
    let lines = 0;
    const lintel = await timed(async () => {
      for await (const chunk of (await fetch(url)).body) {
        for (let at = 0; (at = chunk.indexOf(NEWLINE, at) + 1) > 0;) lines++;
      }
    });
    const wrong = Number(lines < AUDIT_RECORDS);
    yield { work: `export of a million records as ${format}`, unit: "ms", lintel, wrong };
  }
}
