// Decodes the location table of a large generated module. Relative positions compress to a third of absolute ones.
import type { SourceExcerpts, SourceLocation } from "../support/error.js";

/**
 * A `SourceLocation` whose start is relative to that of a base location: the previous row, or for an operand its
 * operation. The column is relative only on the same line. The end is relative to the start.
 */
export type RelativeLocation = readonly [
  fileIndex: number,
  lineOffset: number,
  columnOffset: number,
  endLineOffset: number,
  endColumnOffset: number,
  operands?: readonly RelativeLocation[],
  path?: SourceLocation[6],
  cells?: SourceLocation[7],
];

/** `json` is an array of `RelativeLocation`. */
export function decodeLocations(files: readonly SourceExcerpts[], json: string): SourceLocation[] {
  // Indexing, since destructuring is slow in code that runs once.
  const decodeLocation = (row: RelativeLocation, base?: SourceLocation): SourceLocation => {
    const line = (base?.[1] ?? 0) + row[1];
    const column = (base?.[1] === line ? base[2] : 0) + row[2];
    const operands = row[5]?.map((operand) => decodeLocation(operand, [files[0], line, column, 0, 0]));
    return [files[row[0]], line, column, line + row[3], column + row[4], operands, row[6], row[7]];
  };
  let previous: SourceLocation | undefined;
  return (JSON.parse(json) as RelativeLocation[]).map((row) => (previous = decodeLocation(row, previous)));
}
