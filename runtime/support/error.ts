// `HclError` and source locations. They are in the lowest layer because the budget throws an `HclError`.

export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Lines and columns are 1-based, and `end` is exclusive. */
export interface Range {
  readonly filename: string;
  readonly start: Position;
  readonly end: Position;
}

/** The source lines that error messages may quote, by line number. */
export interface SourceExcerpts {
  readonly filename: string;
  readonly lines: Readonly<Record<number, string | undefined>>;
}

/** The compact form of a `Range` in generated code. `operands` locates each operand of an operation. */
export type SourceLocation = readonly [
  file: SourceExcerpts,
  line: number,
  column: number,
  endLine: number,
  endColumn: number,
  operands?: readonly SourceLocation[],
  /** The input path of the value that is read here. A null is a placeholder for a key known only at run time. */
  path?: readonly (string | number | null)[],
  /** The terminal columns of the caret marker, if some character on the line is not one cell wide. */
  cells?: readonly [start: number, end: number],
];

function formatExcerpt([{ filename, lines }, line, column, endLine, endColumn, , , cells]: SourceLocation): string {
  const heading = `\n\n  ${filename}:${line}:${column}`;
  const text = lines[line];
  if (text === undefined) return heading;
  const [start, end] = cells ?? [column, endLine === line ? endColumn : text.length + 1];
  return `${heading}\n  ${line} | ${text}\n  ${" ".repeat(`${line}`.length)} |${"^".padStart(start + 1).padEnd(end, "^")}`;
}

export function toRange([{ filename }, line, column, endLine, endColumn]: SourceLocation): Range {
  return { filename, start: { line, column }, end: { line: endLine, column: endColumn } };
}

/** An entry of the message catalogue: what all occurrences of one error have in common. */
export interface DiagnosticKind {
  /** Stable across releases, such as `"unsupported-attribute"`. */
  readonly code: string;
  /** Terraform's summary, where it has one. */
  readonly summary: string;
  /** The start of the detail when a value has the wrong type, such as "The object key". */
  readonly subject?: string;
}

export interface Diagnostic extends Omit<DiagnosticKind, "subject"> {
  readonly severity: "error" | "warning";
  readonly detail: string;
  readonly range: Range | undefined;
}

/** Any error in a source, in its input data, or in an argument to the API. */
export class HclError extends Error implements Diagnostic {
  override readonly name: string = "HclError";
  readonly severity: Diagnostic["severity"] = "error";
  readonly code: string;
  readonly summary: string;
  readonly detail: string;
  readonly range: Range | undefined;
  /** All errors reported together with this one, starting with itself. Not enumerable, since it is cyclic. */
  declare readonly diagnostics: readonly HclError[];
  readonly #location: SourceLocation | undefined;

  constructor({ code, summary }: DiagnosticKind, detail: string, location?: SourceLocation) {
    super(`${summary}${location ? formatExcerpt(location) : ""}\n\n${detail}`);
    Object.defineProperty(this, "diagnostics", { value: [this], configurable: true });
    this.code = code;
    this.summary = summary;
    this.detail = detail;
    this.range = location && toRange(location);
    this.#location = location;
  }

  /** Internal: returns the location of `error`, so that an error that wraps it can reuse it. */
  static getLocation(error: HclError): SourceLocation | undefined {
    return error.#location;
  }
}

/** Lowers the severity of `error`, which is reported beside a result and not thrown. */
export const markAsWarning = (error: HclError): HclError => Object.assign(error, { severity: "warning" });
