import { CsvError as ParseError, parse } from "csv-parse/sync";
import { columnTitled, readColumns } from "./columns.ts";
import { CsvError, quoted } from "./error.ts";
import { Row } from "./row.ts";

export const MAX_BYTES = 256 * 1024 * 1024;
const MAX_ROWS = 1_000_000;
const MAX_ATTRIBUTES = 300;

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_WITHIN = { lines: 30, characters: 256 * 1024 };

interface Header {
  titles: string[];
  delimiter: string;
  line: number;
  /** Where the line after it begins. */
  end: number;
  knownColumns: number;
}

/** The rows below the header, without the empty ones. */
export function readRows(bytes: Uint8Array): Row[] {
  const text = decode(bytes).replace(/\r\n?/g, "\n");
  const { titles, delimiter, line, end } = findHeader(text);
  const columns = readColumns(titles, line);
  if (columns.attributeNumbers.length > MAX_ATTRIBUTES) {
    throw tooLarge(`more than ${MAX_ATTRIBUTES} attributes to a product`);
  }
  const rows: Row[] = [];
  let number = line;

  function take(cells: string[]): null {
    if (++number > MAX_ROWS) throw tooLarge(`more than ${MAX_ROWS} rows`);
    const surplus = cells.slice(titles.length).find(isFilled);
    if (surplus !== undefined) {
      throw new CsvError(
        "malformed_csv",
        `Row ${number}: ${quoted(surplus)} lies beyond the header's ${titles.length} columns. ` +
          `Put double quotes around each value that contains ${quoted(delimiter)}.`,
      );
    }
    // Exports that were joined into one file repeat the header.
    const isHeader = cells.every((cell, position) => cell.trim() === titles[position]?.trim());
    if (cells.some(isFilled) && !isHeader) rows.push(new Row(number, cells, columns));
    return null;
  }

  try {
    // Rows may be short: the exporter adds attribute columns as it meets them.
    parse(text.slice(end), { ...dialect(delimiter), relax_column_count: true, on_record: take });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const title = titles[Number(error.index)] ?? "";
    throw new CsvError(
      "malformed_csv",
      `Row ${number + 1}, column ${quoted(title)}: a double quote is out of place or never ` +
        'closed. Put quotes around the whole value and double those inside it: "12"" plate".',
    );
  }
  return rows;
}

function decode(bytes: Uint8Array): string {
  if (bytes.length > MAX_BYTES) throw tooLarge(`more than ${MAX_BYTES / 1024 / 1024} MB`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new CsvError(
      "not_utf8",
      "The file is not UTF-8 text. Use the file that WooCommerce exported, or save it from your " +
        'spreadsheet as "CSV UTF-8".',
    );
  }
}

/** Of the first lines, split at each delimiter in turn, the one that names the most columns. */
function findHeader(text: string): Header {
  const lines = [...text.slice(0, HEADER_WITHIN.characters).matchAll(/[^\n]*(?:\n|$)/g)];
  let best: Header | undefined;
  for (const [index, match] of lines.slice(0, HEADER_WITHIN.lines).entries()) {
    for (const delimiter of DELIMITERS) {
      const [titles = []] = parse(match[0], {
        ...dialect(delimiter),
        skip_records_with_error: true,
      });
      const knownColumns = new Set(titles.flatMap((title) => columnTitled(title) ?? [])).size;
      if (titles.some(isFilled) && knownColumns > (best?.knownColumns ?? -1)) {
        const end = match.index + match[0].length;
        best = { titles, delimiter, line: index + 1, end, knownColumns };
      }
    }
  }
  if (best) return best;
  throw new CsvError(
    "missing_columns",
    `The file has no header in its first ${HEADER_WITHIN.lines} rows. In WordPress, choose ` +
      "Products, then Export, and use the file that it downloads.",
  );
}

function dialect(delimiter: string) {
  return { delimiter, record_delimiter: "\n", trim: true };
}

function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

function tooLarge(size: string): CsvError {
  return new CsvError(
    "too_large",
    `The file has ${size}. Export fewer categories or fewer columns.`,
  );
}
