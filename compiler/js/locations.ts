import type * as ES from "estree";
import { decodeLocations, type RelativeLocation } from "../../runtime/errors/location-table.js";
import { getDisplayColumns, getRange, type SourceFile, type Span } from "../diagnostics/source-file.js";
import * as b from "./builders.js";

export interface LocationRequest {
  readonly span: Span;
  readonly operands?: readonly Span[];
  readonly path?: readonly (string | number | null)[];
}

interface FileEntry {
  readonly name: b.Identifier;
  readonly index: number;
  /** The quoted lines, by line number. */
  readonly lines: Map<number, string>;
}

/** A `SourceLocation` with the index of its file. */
type Row = readonly [
  fileIndex: number,
  line: number,
  column: number,
  endLine: number,
  endColumn: number,
  operands?: readonly Row[],
  path?: RelativeLocation[6],
  cells?: RelativeLocation[7],
];

/** From this many rows, the relative encoding saves more than its decoder costs. */
const MIN_ENCODED_ROW_COUNT = 100;
/** From this many quoted lines, they are a sparse array, unless that has over `MAX_HOLES_PER_LINE` holes for each. */
const MIN_ARRAY_LINE_COUNT = 32;
const MAX_HOLES_PER_LINE = 10;

function toRelativeLocation(row: Row, base: Row | undefined): RelativeLocation {
  const [fileIndex, line, column, endLine, endColumn, operands, ...optionalFields] = row;
  const [, baseLine = 0, baseColumn = 0] = base ?? [];
  const start = [line - baseLine, line === baseLine ? column - baseColumn : column] as const;
  const range = [fileIndex, ...start, endLine - line, endColumn - column] as const;
  return operands ? [...range, operands.map((operand) => toRelativeLocation(operand, row)), ...optionalFields] : range;
}

function emitLines(lines: ReadonlyMap<number, string>): b.JsExpression {
  const entries = [...lines].sort(([left], [right]) => left - right);
  if (entries.length < MIN_ARRAY_LINE_COUNT || entries.at(-1)![0] > entries.length * MAX_HOLES_PER_LINE)
    return b.object(entries.map(([line, text]) => [`${line}`, b.literal(text)]));
  const elements = Array.from({ length: entries.at(-1)![0] + 1 }, (_, line) =>
    lines.has(line) ? b.literal(lines.get(line)!) : null,
  );
  return { type: "ArrayExpression", elements };
}

/** The `locations` table of a generated module. Only a location that the linker reaches gets a row. */
export class LocationTable {
  /** By filename, the text to quote lines from instead of the original. */
  redactedFiles: ReadonlyMap<string, SourceFile> = new Map();
  readonly #rows: Row[] = [];
  readonly #rowIndexes = new Map<string, number>();
  readonly #files = new Map<SourceFile, FileEntry>();

  constructor(
    readonly table: b.Identifier,
    private readonly createFileIdentifier: () => b.Identifier,
  ) {}

  getRowIndex(request: LocationRequest): number {
    const { span, operands = [], path } = request;
    const key = `${this.#getFileEntry(span.file).index} ${span.start} ${span.end} ${operands.length} ${JSON.stringify(path)}`;
    return this.#rowIndexes.getOrInsertComputed(key, () => this.#rows.push(this.#createRow(request)) - 1);
  }

  createDeclarations(importRuntime: (runtimeFunction: unknown) => b.Identifier): ES.VariableDeclaration[] {
    const rows = this.#rows;
    if (rows.length === 0) return [];
    const files = [...this.#files].map(([{ filename }, { name, lines }]) =>
      b.declare(name, b.object(Object.entries({ filename: b.literal(filename), lines: emitLines(lines) }))),
    );
    const fileNames = Array.from(this.#files.values(), ({ name }) => name);
    const emitRow = ([fileIndex, line, column, endLine, endColumn, operands, ...optionalFields]: Row): b.JsExpression =>
      b.array([
        fileNames[fileIndex],
        ...[line, column, endLine, endColumn].map(b.literal),
        ...(operands ? [b.array(operands.map(emitRow))] : []),
        ...optionalFields.map((fields) => b.array(fields!.map(b.literal))),
      ]);
    const emitEncodedRows = (): b.JsExpression => {
      const json = JSON.stringify(rows.map((row, index) => toRelativeLocation(row, rows[index - 1])));
      return b.call(importRuntime(decodeLocations), b.array(fileNames), b.literal(json));
    };
    const table = rows.length < MIN_ENCODED_ROW_COUNT ? b.array(rows.map(emitRow)) : emitEncodedRows();
    return [...files, b.declare(this.table, table)];
  }

  #getFileEntry(file: SourceFile): FileEntry {
    return this.#files.getOrInsertComputed(file, () => {
      return { name: this.createFileIdentifier(), index: this.#files.size, lines: new Map() };
    });
  }

  #createRow({ span, operands = [], path }: LocationRequest): Row {
    const { index, lines } = this.#getFileEntry(span.file);
    const { start, end } = getRange(span);
    const text =
      lines.get(start.line) ?? (this.redactedFiles.get(span.file.filename) ?? span.file).getExcerptLine(start.line);
    if (text !== undefined) lines.set(start.line, text);

    const range = [index, start.line, start.column, end.line, end.column] as const;
    const operandRows = operands.map((operand) => this.#createRow({ span: operand }));
    const cells = getDisplayColumns(span);
    if (cells) return [...range, operandRows, path ?? [], cells];
    if (path) return [...range, operandRows, path];
    return operands.length > 0 ? [...range, operandRows] : range;
  }
}
