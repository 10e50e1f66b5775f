import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { replaceEach } from "../../support/strings.js";
import { createCallFailure } from "../core/define.js";
import { getLineNumber } from "../core/line-number.js";

// Line ends are turned into "\n" before scanning, except U+2028 and U+2029, which end a line but stay in scalars.
const BREAK = /[\n\u2028\u2029]/;
const LINE_END = /$/gm;
const PLAIN_END = /$|:(?:[ \t]|$)|[ \t]#/gm;
const PLAIN_END_IN_FLOW = /$|:(?:[ \t]|$)|[ \t]#|[,?[\]{}]/gm;
const MARKER = /^(?:---|\.\.\.)(?=[ \t]|$)/my;
const BLOCK_HEADER = /[|>](?:([+-])([1-9])?|([1-9])([+-])?)?[ \t]*(?:#.*)?$/my;
const QUOTE_PAIR_OR_WHITESPACE = /''|[ \t\n\u2028\u2029]+/g;
const ESCAPE_OR_WHITESPACE = /\\(?:x.{2}|u.{4}|U.{8}|.|[^][ \t\n\u2028\u2029]*)|[ \t\n\u2028\u2029]+/g;
const ESCAPE_LETTERS = "0abt\tnvfre \"'\\N_LP";
const ESCAPED = "\0\x07\b\t\t\n\v\f\r\x1b \"'\\\x85\xa0\u2028\u2029";

function isBreak(character: string): boolean {
  return character === "\n" || character === "\u2028" || character === "\u2029";
}

function isBlank(character: string): boolean {
  return character === " " || character === "\t";
}

function extractLineBreaks(whitespace: string): string {
  return replaceEach(whitespace, /[ \t]+/g, () => "");
}

/** Applies line folding: a single line break becomes a space, and any further ones are preserved. */
function foldWhitespace(whitespace: string): string {
  if (!BREAK.test(whitespace)) return whitespace;
  const breaks = extractLineBreaks(whitespace);
  return breaks[0] === "\n" ? breaks.slice(1) || " " : breaks;
}

/** Scans whitespace and scalars by the rules of libyaml, which differ from YAML 1.2. */
export class Scanner {
  offset = 0;
  lineStart = 0;

  constructor(readonly text: string) {}

  createFailure(reason: string, offset = this.offset): EvaluationFailure {
    return createCallFailure(() => `in the "src" argument on line ${getLineNumber(this.text, offset)}, ${reason}`);
  }

  /** Matches the sticky `pattern` at `offset`, and advances past the match. */
  consume(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.text);
    if (match) this.offset = pattern.lastIndex;
    return match;
  }

  private find(pattern: RegExp): number {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text)!.index;
  }

  isSpaceAt(offset: number): boolean {
    return offset >= this.text.length || isBlank(this.text[offset]) || isBreak(this.text[offset]);
  }

  /** Whether only whitespace precedes `offset` on its line. */
  isAtIndentation(): boolean {
    let offset = this.offset;
    while (offset > this.lineStart && isBlank(this.text[offset - 1])) offset--;
    return offset === this.lineStart;
  }

  /** Returns the "---" or "..." marker at `offset`, if any. */
  peekDocumentMarker(): string | undefined {
    if (this.offset !== this.lineStart) return undefined;
    MARKER.lastIndex = this.offset;
    return MARKER.exec(this.text)?.[0];
  }

  /** Skips whitespace and comments. In block context, stops at a tab where a key is allowed. */
  skipSeparation(inFlow: boolean, keyAllowed: boolean): void {
    while (this.offset < this.text.length) {
      const character = this.text[this.offset];
      if (character === " " || (character === "\t" && (inFlow || !keyAllowed))) this.offset++;
      else if (character === "#") this.offset = this.find(LINE_END);
      else if (isBreak(character)) {
        this.lineStart = ++this.offset;
        keyAllowed = true;
      } else return;
    }
  }

  /** Scans a plain scalar and its trailing whitespace. `indent` is the column of the enclosing block collection. */
  scanPlainScalar(indent: number, inFlow: boolean): string {
    const { text } = this;
    const pattern = inFlow ? PLAIN_END_IN_FLOW : PLAIN_END;
    let value = "";
    for (let whitespace = ""; ;) {
      let end = this.find(pattern);
      if (end === this.offset) return value;
      consumeBudget(2);
      while (isBlank(text[end - 1])) end--;
      value += (whitespace && foldWhitespace(whitespace)) + text.slice(this.offset, end);
      for (this.offset = end; this.offset < text.length && this.isSpaceAt(this.offset); this.offset++) {
        if (isBreak(text[this.offset])) this.lineStart = this.offset + 1;
        else if (text[this.offset] === "\t" && this.lineStart > end && this.offset - this.lineStart <= indent) {
          throw this.createFailure("a tab is used to indent");
        }
      }
      const hasContinuation = this.lineStart > end && (inFlow || this.offset - this.lineStart > indent);
      if (!hasContinuation || text[this.offset] === "#" || this.peekDocumentMarker()) return value;
      whitespace = text.slice(end, this.offset);
    }
  }

  scanQuotedScalar(): string {
    const { text, offset: start } = this;
    const quote = text[start];
    let isVerbatim = true;
    for (
      this.offset++;
      text[this.offset] !== quote || (quote === "'" && text[this.offset + 1] === quote);
      this.offset++
    ) {
      if (this.offset >= text.length || this.peekDocumentMarker())
        throw this.createFailure("a quoted scalar is unterminated", start);
      const isEscape = text[this.offset] === (quote === "'" ? quote : "\\");
      if (isEscape) this.offset++;
      if (isBreak(text[this.offset])) this.lineStart = this.offset + 1;
      else if (!isEscape) continue;
      isVerbatim = false;
    }
    const body = text.slice(start + 1, this.offset++);
    if (isVerbatim) return body;
    return replaceEach(body, quote === "'" ? QUOTE_PAIR_OR_WHITESPACE : ESCAPE_OR_WHITESPACE, (match) =>
      match === "''" ? "'" : match[0] === "\\" ? this.unescape(match, start) : foldWhitespace(match),
    );
  }

  private unescape(escape: string, offset: number): string {
    if (isBreak(escape[1])) return extractLineBreaks(escape.slice(2));
    const short = ESCAPE_LETTERS.indexOf(escape[1]);
    if (short >= 0) return ESCAPED[short];
    const code = /^..[\da-f]+$/i.test(escape) ? parseInt(escape.slice(2), 16) : NaN;
    if (code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff)) return String.fromCodePoint(code);
    throw this.createFailure(`${quoteString(escape.toWellFormed())} is not a valid escape`, offset);
  }

  /** A scalar that starts with "|" or ">". */
  scanBlockScalar(outerIndent: number): string {
    const header = this.consume(BLOCK_HEADER);
    if (!header) throw this.createFailure("the text of a block scalar must start on the next line");
    if (this.offset < this.text.length) this.lineStart = ++this.offset;
    const chomping = header[1] ?? header[4];
    const explicitIndent = header[2] ?? header[3];
    let indent = explicitIndent ? Math.max(outerIndent, 0) + Number(explicitIndent) : Infinity;
    const leading = this.scanEmptyLines(indent);
    if (!explicitIndent) indent = Math.max(leading.maxIndent, outerIndent + 1, 1);

    let emptyLines = leading.breaks;
    let value = "";
    let lineEnd = "";
    let wasUnindented = false;
    while (this.offset - this.lineStart === indent && this.offset < this.text.length) {
      consumeBudget(4);
      const isUnindented = !isBlank(this.text[this.offset]);
      const folds = header[0][0] === ">" && wasUnindented && isUnindented && lineEnd === "\n";
      value += folds ? emptyLines || " " : lineEnd + emptyLines;
      value += this.text.slice(this.offset, (this.offset = this.find(LINE_END)));
      lineEnd = this.text.charAt(this.offset);
      if (lineEnd) this.lineStart = ++this.offset;
      wasUnindented = isUnindented;
      emptyLines = this.scanEmptyLines(indent).breaks;
    }
    return value + (chomping === "-" ? "" : lineEnd) + (chomping === "+" ? emptyLines : "");
  }

  /** Skips empty lines and the next line's indentation. Returns their line breaks and the maximum indentation. */
  private scanEmptyLines(indent: number): { breaks: string; maxIndent: number } {
    const { text, offset: start, lineStart: firstLine } = this;
    let maxIndent = 0;
    for (; ; this.lineStart = ++this.offset) {
      while (text[this.offset] === " " && this.offset - this.lineStart < indent) this.offset++;
      const column = this.offset - this.lineStart;
      maxIndent = Math.max(maxIndent, column);
      if (text[this.offset] === "\t" && column < indent) throw this.createFailure("a tab is used to indent");
      if (!isBreak(text[this.offset])) break;
    }
    return {
      breaks: this.lineStart === firstLine ? "" : extractLineBreaks(text.slice(start, this.lineStart)),
      maxIndent,
    };
  }
}
