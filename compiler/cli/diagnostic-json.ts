// Converts an `HclError` to the diagnostic object of Terraform's JSON output.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { HclError, type Diagnostic, type Position, type Range } from "../../runtime/support/error.js";
import { quoteString } from "../../runtime/support/message-format.js";
import { SourceFile } from "../diagnostics/source-file.js";
import { getFileStatus } from "../node/disk.js";
import { parseBody } from "../syntax/index.js";

interface PositionJson extends Position {
  /** Absent if the source cannot be read again, or may hold secrets. */
  readonly byte?: number;
}

export interface SnippetJson {
  /** The header of the top-level block. */
  readonly context: string | null;
  /** The whole lines that the range covers. */
  readonly code: string;
  readonly start_line: number;
  /** In bytes of `code`. */
  readonly highlight_start_offset: number;
  readonly highlight_end_offset: number;
  readonly values: readonly never[];
}

export interface DiagnosticJson extends Pick<Diagnostic, "severity" | "summary" | "detail"> {
  readonly range?: { readonly filename: string; readonly start: PositionJson; readonly end: PositionJson };
  readonly snippet?: SnippetJson;
}

function getLineStart(text: string, line: number): number {
  let offset = 0;
  for (let current = 1; current < line; current++) offset = text.indexOf("\n", offset) + 1 || text.length;
  return offset;
}

/** The inverse of `SourceFile.getPosition`: returns the last offset that has this line and column. */
function getOffset(file: SourceFile, { line, column }: Position): number {
  const lineEnd = `${file.text}\n`.indexOf("\n", getLineStart(file.text, line));
  let offset = Math.min(getLineStart(file.text, line) + column - 1, lineEnd);
  while (offset < lineEnd && file.getPosition(offset + 1).column <= column) offset++;
  return offset;
}

function findContext(file: SourceFile, offset: number): string | null {
  try {
    const block = parseBody(file).blocks.find(({ start, end }) => start <= offset && offset < end);
    return block ? [block.type, ...block.labels.map((label) => quoteString(label))].join(" ") : null;
  } catch (error) {
    // The file is JSON or a template, or has a syntax error.
    if (error instanceof HclError) return null;
    throw error;
  }
}

function createSnippet(file: SourceFile, { start, end }: Range): SnippetJson {
  const [startOffset, endOffset] = [getOffset(file, start), getOffset(file, end)];
  const codeStart = getLineStart(file.text, start.line);
  const codeEnd = `${file.text}\n`.indexOf("\n", Math.max(startOffset, endOffset - 1));
  const countBytes = (offset: number): number => Buffer.byteLength(file.text.slice(codeStart, offset));
  return {
    context: findContext(file, startOffset),
    code: file.text.slice(codeStart, codeEnd).replace(/\r$/, ""),
    start_line: start.line,
    highlight_start_offset: countBytes(startOffset),
    highlight_end_offset: countBytes(Math.min(endOffset, codeEnd)),
    values: [],
  };
}

/** Returns the text of the file in which `error` is located, unless its contents were redacted from the error. */
function readSourceText(error: HclError, root: string): string | undefined {
  const [{ filename, lines }, line] = HclError.getLocation(error)!;
  const path = resolve(root, filename);
  return line in lines && getFileStatus(path)?.isFile() ? readFileSync(path, "utf8") : undefined;
}

/** `root` is the directory to which the filename of `error` is relative. */
export function toDiagnosticJson(error: HclError, severity: Diagnostic["severity"], root: string): DiagnosticJson {
  const { summary, detail, range } = error;
  const text = range && readSourceText(error, root);
  if (!range || text === undefined) return { severity, summary, detail, range };

  const file = new SourceFile(range.filename, text);
  // `text` may start with a byte order mark, which `file.text` omits.
  const addByte = (position: Position): PositionJson => ({
    ...position,
    byte: Buffer.byteLength(text.slice(0, text.length - file.text.length + getOffset(file, position))),
  });
  return {
    severity,
    summary,
    detail,
    range: { filename: range.filename, start: addByte(range.start), end: addByte(range.end) },
    snippet: createSnippet(file, range),
  };
}
