import { createInvalidEscapeError } from "../diagnostics/messages/syntax.js";
import type { ParseState } from "./state.js";

const SIMPLE_ESCAPES: Record<string, string | undefined> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

function decodeEscape(escape: string): string | undefined {
  if (escape.length !== { u: 6, U: 10 }[escape[1]]) return SIMPLE_ESCAPES[escape[1]];
  const codePoint = parseInt(escape.slice(2), 16);
  return codePoint > 0x10ffff || (codePoint >= 0xd800 && codePoint <= 0xdfff)
    ? undefined
    : String.fromCodePoint(codePoint);
}

export function decodeQuoted(state: ParseState, start: number, text: string): string {
  return text.replace(/\$\$\{|%%\{|\\(?:u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|[^])/gu, (escape, offset: number) => {
    if (escape[0] !== "\\") return escape.slice(1);
    return (
      decodeEscape(escape) ??
      state.throwAtSpan(start + offset, start + offset + escape.length, createInvalidEscapeError(escape))
    );
  });
}

/** Decodes `$${` and `%%{` only: in heredocs and template files, a backslash is literal. */
export function decodeUnquoted(text: string): string {
  return text.replace(/([$%])\1\{/g, "$1{");
}
