// The grammar is scannerless, and uses only `skipTrivia` on valid input. Tokens serve error reporting: they name the
// unexpected token, and find lexical errors, which are more informative than the offset at which parsing stopped.
import {
  BARE_CARRIAGE_RETURN,
  diagnoseInvalidToken,
  MULTI_LINE_STRING,
  TRAILING_BACKSLASH,
  type SyntaxDiagnostic,
} from "../diagnostics/messages/syntax.js";
import { trimEnd, trimStart } from "./whitespace.js";

const [TAB, LINE_FEED, CARRIAGE_RETURN, SPACE, HASH, STAR, SLASH] = [9, 10, 13, 32, 35, 42, 47];

/** Returns the offset after whitespace and comments. Unless `ignoresNewlines`, stops at a newline or line comment. */
export function skipTrivia(text: string, offset: number, ignoresNewlines: boolean): number {
  while (offset < text.length) {
    const code = text.charCodeAt(offset);
    if (code > SLASH) break;
    if (code === SPACE || code === TAB) {
      offset++;
    } else if (code === LINE_FEED || (code === CARRIAGE_RETURN && text.charCodeAt(offset + 1) === LINE_FEED)) {
      if (!ignoresNewlines) break;
      offset++;
    } else if (code === HASH || (code === SLASH && text.charCodeAt(offset + 1) === SLASH)) {
      const newlineOffset = text.indexOf("\n", offset);
      if (newlineOffset < 0) return text.length;
      if (!ignoresNewlines) break;
      offset = newlineOffset;
    } else if (code === SLASH && text.charCodeAt(offset + 1) === STAR) {
      const commentEnd = text.indexOf("*/", offset + 2);
      if (commentEnd < 0) break;
      offset = commentEnd + 2;
    } else break;
  }
  return offset;
}

/** Matches the rest of a number token greedily: `1.2.3` is one invalid number, and `a.0.1` one invalid index. */
export const NUMBER_TAIL = /\d*(?:\.*(?:[eE][+-]?)?\d+)*/y;

const IDENTIFIER = /[\p{IDS}_][\p{IDC}-]*/u.source;
const SYMBOL = /(?:#|\/\/)[^\n]*\n?|\r\n|[=!<>]=|=>|&&|\|\||::|\.\.\.|~\}|[^]/.source;
const CODE_TOKEN = new RegExp(`<<-?${IDENTIFIER}\\r?\\n|${IDENTIFIER}|\\d${NUMBER_TAIL.source}|${SYMBOL}`, "uy");
const QUOTED_TOKEN = /[^"\\$%\r\n]+|\\[^\r\n]|\$\$\{|%%\{|[$%]\{~?|[\r\n]+|[^]/y;
const UNQUOTED_TOKEN = /[^$%\r\n]+(?:\r?\n)?|\$\$\{|%%\{|[$%]\{~?|\r\n|[^]/y;

/** Returns the token at `offset`, or "" at the end of `text`. */
export function readToken(text: string, offset: number, pattern = CODE_TOKEN): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? "";
}

/** Whether `line`, which begins at offset `start` of `text`, terminates the heredoc named `marker`. */
export function isHeredocTerminator(text: string, start: number, line: string, marker: string): boolean {
  return (
    text[start - 1] === "\n" && line.includes(marker) && line.endsWith("\n") && trimEnd(trimStart(line)) === marker
  );
}

export interface Token {
  readonly start: number;
  readonly text: string;
  /** The lexical error, if the token is invalid. */
  readonly diagnostic: SyntaxDiagnostic | undefined;
}

/**
 * Yields the tokens of code, and the invalid tokens of template text. With `includesText`, yields all template text, so
 * that only trivia is omitted. Returns true if it stopped at an unclosed comment.
 *
 * `modeStack` holds "{" for code, '"' for a quoted string, the marker for a heredoc, or "" for a template file. To
 * continue with more source, pass the same array again.
 */
export function* scanTokens(
  source: string,
  isTemplate: boolean,
  modeStack = isTemplate ? [""] : [],
  includesText = false,
): Generator<Token, boolean> {
  for (let start = 0, text; start < source.length; start += text.length) {
    const mode = modeStack.at(-1) ?? "{";
    if (mode === "{") {
      start = skipTrivia(source, start, true);
      if (source.startsWith("/*", start)) return true;
      text = readToken(source, start);
      if (text === "{" || text === '"') modeStack.push(text);
      else if (text === "}" || text === "~}") modeStack.pop();
      else if (text.startsWith("<<")) modeStack.push(text.replace(/^<<-?/, "").trimEnd());
      yield { start, text, diagnostic: diagnoseInvalidToken(text) };
      continue;
    }
    text = readToken(source, start, mode === '"' ? QUOTED_TOKEN : UNQUOTED_TOKEN);
    if (includesText) yield { start, text, diagnostic: undefined };
    if (/^[$%]\{/.test(text)) modeStack.push("{");
    else if (mode === '"') {
      if (text === '"') modeStack.pop();
      else if (text === "\\") yield { start, text, diagnostic: TRAILING_BACKSLASH };
      else if (/^[\r\n]/.test(text)) yield { start, text, diagnostic: MULTI_LINE_STRING };
    } else if (text === "\r") {
      if (!mode) return false;
      yield { start, text, diagnostic: BARE_CARRIAGE_RETURN };
    } else if (mode && isHeredocTerminator(source, start, text, mode)) modeStack.pop();
  }
  return false;
}
