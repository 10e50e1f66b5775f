import {
  HclError,
  type DiagnosticKind,
  type Position,
  type Range,
  type SourceLocation,
} from "../../runtime/support/error.js";
import { createInvalidOptionError } from "./messages/options.js";
import { createSourceTypeError } from "./messages/syntax.js";

/** A range of a file, as UTF-16 offsets into its text. `end` is exclusive. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

/** A longer line is not quoted in messages, and its columns count code units: segmenting it would be quadratic. */
const MAX_EXCERPT_LENGTH = 500;

const MAY_FORM_CLUSTER = /[^\0-\u02ff]/;
/** Characters that occupy two terminal cells: emoji, and the wide and fullwidth East Asian blocks. */
const WIDE_CHARACTER =
  /^[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]|\ufe0f/u;

const splitGraphemes = (text: string): string[] =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

const getDisplayWidth = (text: string): number =>
  splitGraphemes(text).reduce((width, character) => width + (WIDE_CHARACTER.test(character) ? 2 : 1), 0);

export class SourceFile {
  readonly filename: string;
  readonly text: string;
  #lineStarts: number[] | undefined;

  constructor(filename: string, text: string) {
    if (typeof filename !== "string") throw createInvalidOptionError('The option "filename"', "a string", filename);
    if (typeof text !== "string") {
      const diagnostic = createSourceTypeError(filename);
      throw new HclError(diagnostic, diagnostic.detail);
    }
    this.filename = filename;
    this.text = text.replace(/^\ufeff/, "");
  }

  /** Returns the 1-based line and the 0-based UTF-16 column of `offset`, as in source maps. */
  getCodeUnitPosition(offset: number): { line: number; column: number } {
    const starts = this.#getLineStarts();
    let low = 0;
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] };
  }

  /** Returns the 1-based line and column of `offset`. As in Terraform, columns count graphemes. */
  getPosition(offset: number): Position {
    const { line, column } = this.getCodeUnitPosition(offset);
    const linePrefix = column > MAX_EXCERPT_LENGTH ? "" : this.text.slice(offset - column, offset);
    const graphemeCount = MAY_FORM_CLUSTER.test(linePrefix) ? splitGraphemes(linePrefix).length : column;
    return { line, column: graphemeCount + 1 };
  }

  /** Returns the text of `line` with control characters replaced by spaces, or undefined if it is too long. */
  getExcerptLine(line: number): string | undefined {
    const starts = this.#getLineStarts();
    const [start, end] = [starts[line - 1], starts[line] ?? this.text.length];
    return end - start > MAX_EXCERPT_LENGTH
      ? undefined
      : this.text
          .slice(start, end)
          .trimEnd()
          .replace(/[\0-\x1f\x7f]/g, " ");
  }

  #getLineStarts(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let offset = 0; (offset = this.text.indexOf("\n", offset) + 1);) this.#lineStarts.push(offset);
    }
    return this.#lineStarts;
  }
}

export function getRange({ file, start, end }: Span): Range {
  return { filename: file.filename, start: file.getPosition(start), end: file.getPosition(end) };
}

/** Returns the 1-based terminal columns of the span's first line, or undefined if each code unit is one cell. */
export function getDisplayColumns({ file, start, end }: Span): [start: number, end: number] | undefined {
  const { line, column } = file.getCodeUnitPosition(start);
  const text = file.getExcerptLine(line) ?? "";
  if (!MAY_FORM_CLUSTER.test(text)) return undefined;
  const endPosition = file.getCodeUnitPosition(end);
  return [
    getDisplayWidth(text.slice(0, column)) + 1,
    getDisplayWidth(endPosition.line === line ? text.slice(0, endPosition.column) : text) + 1,
  ];
}

export function getLocation(span: Span): SourceLocation {
  const { filename, start, end } = getRange(span);
  const lines = { [start.line]: span.file.getExcerptLine(start.line) };
  return [
    { filename, lines },
    start.line,
    start.column,
    end.line,
    end.column,
    undefined,
    undefined,
    getDisplayColumns(span),
  ];
}

export function createErrorAt(span: Span, kind: DiagnosticKind, detail: string): HclError {
  return new HclError(kind, detail, getLocation(span));
}
