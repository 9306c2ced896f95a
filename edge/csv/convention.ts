import type { Column } from "./columns.ts";
import type { Row } from "./row.ts";

/** A kind of value that people write in two ways, as 1.5 or 1,5. */
export interface Notation<Value> {
  /** What the text means under each convention; undefined where it breaks that convention. */
  readings(text: string, column: Column): [Value | undefined, Value | undefined];
  invalid: string;
  ambiguous: string;
}

export type CellReader<Value> = (row: Row, column: Column) => Value | undefined;

/**
 * Reads cells in `notation`. One with two meanings follows the cells of `columns` that have only
 * one, provided that those all keep to the same convention.
 */
export function cellReader<Value>(
  notation: Notation<Value>,
  rows: Row[],
  columns: Column[],
): CellReader<Value> {
  let conventions: Set<0 | 1> | undefined;

  function conventionsInUse(): Set<0 | 1> {
    const used = new Set<0 | 1>();
    for (const row of rows) {
      for (const column of columns) {
        const [first, second] = notation.readings(row.text(column), column);
        if ((first === undefined) !== (second === undefined)) used.add(first === undefined ? 1 : 0);
      }
    }
    return used;
  }

  return (row, column) => {
    const text = row.text(column);
    if (text === "") return undefined;
    const [first, second] = notation.readings(text, column);
    if (first === undefined && second === undefined) throw row.error(column, notation.invalid);
    if (first === undefined || second === undefined || first === second) return first ?? second;
    conventions ??= conventionsInUse();
    if (conventions.size !== 1) throw row.error(column, notation.ambiguous, "ambiguous_value");
    return conventions.has(0) ? first : second;
  };
}
