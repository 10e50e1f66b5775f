import { SourceFile, type Span } from "../diagnostics/source-file.js";

/** Replaces `text` with the least white space that preserves the line and column of what follows it. */
function blankText(text: string, isAtEnd: boolean): string {
  const lineBreaks = text.match(/\r?\n/g)?.join("") ?? "";
  return isAtEnd ? lineBreaks : lineBreaks + " ".repeat(text.length - text.lastIndexOf("\n") - 1);
}

/** Returns, by filename, a copy of each file of `retainedSpans` in which all text outside those spans is blank. */
export function redactFiles(retainedSpans: readonly Span[]): Map<string, SourceFile> {
  const redactedFiles = new Map<string, SourceFile>();
  for (const [filename, spans] of Map.groupBy(retainedSpans, ({ file }) => file.filename)) {
    const { text } = spans[0].file;
    let redactedText = "";
    let offset = 0;
    for (const { start, end } of spans.sort((left, right) => left.start - right.start)) {
      if (end <= offset) continue;
      redactedText += blankText(text.slice(offset, start), false) + text.slice(Math.max(offset, start), end);
      offset = end;
    }
    redactedFiles.set(filename, new SourceFile(filename, redactedText + blankText(text.slice(offset), true)));
  }
  return redactedFiles;
}
