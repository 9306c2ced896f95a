import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../shared/version.ts";
import { ROOT } from "./process.ts";

const STORED = join(ROOT, "tests/fixtures/stored");

/** What each release left, this one included: stored-format.write.ts writes it. */
export const RELEASES = [...new Set([...readdirSync(STORED), VERSION])].map((version) => {
  const path = (name) => join(STORED, version, name);
  const json = (name) => JSON.parse(readFileSync(path(`${name}.json`), "utf8"));
  return { version, database: path("lintel.sqlite3"), json };
});
