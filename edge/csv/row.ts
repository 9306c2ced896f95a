import type { Column, Columns } from "./columns.ts";
import { CsvError, type CsvErrorCode, quoted } from "./error.ts";

// Spreadsheets write their own language's words for true and false.
const YES = "yes y true vrai oui wahr ja verdadero sí vero waar".split(" ");
const NO = "no n false faux non falsch nein falso onwaar nee".split(" ");

/** The words that a cell may hold, and what each means. */
type Words<Meaning> = Map<string, Meaning>;

/** A vocabulary in which "1" and "0" also go by their other names. */
export function words<const Meaning>(meanings: Record<string, Meaning>): Words<Meaning> {
  const entries = Object.entries(meanings);
  const synonyms = entries.flatMap(([word, meaning]) =>
    (word === "1" ? YES : word === "0" ? NO : []).map((synonym) => [synonym, meaning] as const)
  );
  return new Map([...entries, ...synonyms]);
}

export const FLAG = words({ "1": true, "0": false });

/** One row of an export, with the exporter's escapes undone. */
export class Row {
  constructor(
    /** As a spreadsheet numbers it. */
    readonly number: number,
    readonly cells: string[],
    readonly columns: Columns,
  ) {}

  text(column: Column): string {
    const position = this.columns.positions.get(column);
    const cell = position === undefined ? "" : this.cells[position]?.trim() ?? "";
    // The exporter puts an apostrophe before anything a spreadsheet would run as a formula.
    return cell.startsWith("'") ? cell.replace(/^'(?=[-+=@\t\n])/, "").trimStart() : cell;
  }

  /** A description, where the exporter writes a line break as \n, and \n as \\n. */
  prose(column: Column): string {
    return this.text(column).replace(/\\\\n|\\n/g, (escape) => escape === "\\n" ? "\n" : "\\n");
  }

  list(column: Column): string[] {
    const text = this.text(column);
    if (text === "") return [];
    return text.split(/(?<!\\),/).map((item) => item.replaceAll("\\,", ",").trim()).filter(Boolean);
  }

  /** A SKU, barcode or id, which a spreadsheet may have mistaken for a number. */
  code(column: Column): string {
    const code = this.text(column);
    if (!/^\d[.,]\d+E\+\d+$/i.test(code)) return code;
    throw this.error(
      column,
      "has lost digits in a spreadsheet. Export again, and format the column as text.",
    );
  }

  /** An id or barcode, without what a spreadsheet adds to a number: 1,204 or 1204.0. */
  digits(column: Column): string {
    const code = this.code(column);
    const [, whole] = /^(\d{1,3}(?:[\s.,]\d{3})+|\d+)(?:[.,]00?)?$/.exec(code) ?? [];
    return whole?.replace(/\D/g, "") ?? code;
  }

  /** What the cell's word means; undefined for an empty cell. */
  word<Meaning>(column: Column, vocabulary: Words<Meaning>, expected: string): Meaning | undefined {
    const text = this.text(column);
    if (text === "") return undefined;
    const word = text.normalize("NFKC").toLowerCase().replace(/[.,]0+$/, "");
    if (vocabulary.has(word)) return vocabulary.get(word);
    throw this.error(column, `is not understood. Write ${expected}.`);
  }

  error(column: Column, problem: string, code: CsvErrorCode = "invalid_value"): CsvError {
    const title = this.columns.titles[this.columns.positions.get(column) ?? -1];
    const place = title === undefined ? "" : `, column ${quoted(title)}`;
    const value = this.text(column) === "" ? "the empty cell" : quoted(this.text(column));
    return new CsvError(code, `Row ${this.number}${place}: ${value} ${problem}`);
  }
}
