import { DomUtils, parseDocument } from "htmlparser2";

/** How one check or test ended. A skipped one names what it needs as "(needs …)". */
export interface Outcome {
  name: string;
  result: "passed" | "failed" | "skipped";
}

/** The tests and steps in a JUnit report. */
export function readJUnit(xml: string): Outcome[] {
  const { getElementsByTagName } = DomUtils;
  return getElementsByTagName("testcase", parseDocument(xml, { xmlMode: true })).map((test) => {
    const has = (tag: string) => getElementsByTagName(tag, test).length > 0;
    return {
      name: test.attribs.name ?? "",
      result: has("failure") || has("error") ? "failed" : has("skipped") ? "skipped" : "passed",
    };
  });
}

/** What failed, what to install, and the totals as the last line. */
export function summarise(outcomes: Outcome[]): string {
  const named = (result: Outcome["result"]) =>
    outcomes.filter((outcome) => outcome.result === result).map(({ name }) => name);
  const [passed, failed, skipped] = [named("passed"), named("failed"), named("skipped")];
  const needs = new Set(skipped.flatMap((name) => /\(needs (.+)\)$/.exec(name)?.[1] ?? []));
  return [
    ...failed.map((name) => `Failed: ${name}`),
    ...[...needs].map((need) => `To run what was skipped, install ${need}`),
    `${passed.length} passed, ${failed.length} failed, ${skipped.length} skipped`,
  ].join("\n");
}
