import { createLimitError } from "../../../runtime/support/budget.js";
import type { Limits } from "../../../runtime/support/limit-options.js";
import { checkKey } from "../../../runtime/support/long-keys.js";
import { createJsonSyntaxError } from "../../diagnostics/messages/json-syntax.js";
import { getLocation, type SourceFile, type Span } from "../../diagnostics/source-file.js";

export type JsonString = Span & { readonly kind: "string"; readonly value: string };

export interface JsonProperty {
  readonly name: JsonString;
  readonly value: JsonValue;
}

export type JsonValue =
  | JsonString
  | (Span & { readonly kind: "number"; readonly text: string })
  | (Span & { readonly kind: "keyword"; readonly value: boolean | null })
  | (Span & { readonly kind: "array"; readonly items: readonly JsonValue[] })
  | (Span & { readonly kind: "object"; readonly properties: readonly JsonProperty[] });

const WHITESPACE = /[ \t\r\n]*/y;
const UNESCAPED_CHARACTERS = /[^"\\\0-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const WORD = /[\w+.-]*/y;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

/** Parses JSON, and retains what `JSON.parse` discards: spans, the digits of numbers, and duplicate names. */
export function readJson(file: SourceFile, limits: Limits): JsonValue {
  const { text } = file;
  let offset = 0;
  let nodeCount = 0;

  const getCursorSpan = (): Span => ({ file, start: offset, end: Math.min(offset + 1, text.length) });

  function skipPattern(pattern: RegExp): boolean {
    pattern.lastIndex = offset;
    const matches = pattern.test(text);
    if (matches) offset = pattern.lastIndex;
    return matches;
  }

  function peekCharacter(): string | undefined {
    skipPattern(WHITESPACE);
    return text[offset];
  }

  function readString(): JsonString {
    const start = offset++;
    do skipPattern(UNESCAPED_CHARACTERS);
    while (skipPattern(ESCAPE));
    if (text[offset] !== '"')
      throw createJsonSyntaxError(getCursorSpan(), "invalid-json-string", "a closing quote or a valid escape");
    // As in Go, an unpaired surrogate becomes U+FFFD.
    const value = (JSON.parse(text.slice(start, ++offset)) as string).toWellFormed();
    return { kind: "string", value, file, start, end: offset };
  }

  function readNumberOrKeyword(): JsonValue {
    const start = offset;
    skipPattern(WORD);
    const word = text.slice(start, offset);
    const span = { file, start, end: offset };
    if (NUMBER.test(word)) return { kind: "number", text: word, ...span };
    if (/^(?:true|false|null)$/.test(word)) return { kind: "keyword", value: JSON.parse(word), ...span };
    if (word === "")
      throw createJsonSyntaxError(
        getCursorSpan(),
        offset < text.length ? "invalid-start-of-value" : "missing-value",
        "a value",
      );
    if (/^[\d+.-]/.test(word))
      throw createJsonSyntaxError(span, "invalid-json-number", "a decimal number such as -1.5e3");
    throw createJsonSyntaxError(span, "invalid-json-keyword", "true, false, null or a quoted string");
  }

  function readProperty(depth: number): JsonProperty {
    if (peekCharacter() !== '"')
      throw createJsonSyntaxError(getCursorSpan(), "invalid-object-property-name", "a name in double quotes");
    const name = readString();
    nodeCount++;
    checkKey(name.value);
    if (peekCharacter() !== ":")
      throw createJsonSyntaxError(getCursorSpan(), "missing-property-value-colon", "a colon");
    offset++;
    return { name, value: readValue(depth) };
  }

  function readMembers<Member>(
    kind: "array" | "object",
    depth: number,
    readMember: (depth: number) => Member,
  ): Member[] {
    if (depth >= limits.sourceDepth) throw createLimitError("sourceDepth", limits, getLocation(getCursorSpan()));
    const terminator = kind === "array" ? "]" : "}";
    const members: Member[] = [];
    for (offset++; peekCharacter() !== terminator; members.push(readMember(depth + 1))) {
      if (offset >= text.length) throw createJsonSyntaxError(getCursorSpan(), `unclosed-${kind}`, `"${terminator}"`);
      if (members.length === 0) continue;
      if (text[offset] !== ",")
        throw createJsonSyntaxError(getCursorSpan(), "missing-attribute-separator-comma", `a comma or "${terminator}"`);
      const commaSpan = getCursorSpan();
      offset++;
      if (peekCharacter() === terminator)
        throw createJsonSyntaxError(commaSpan, `trailing-comma-in-${kind}`, `"${terminator}" after the last member`);
    }
    offset++;
    return members;
  }

  function readValue(depth: number): JsonValue {
    const first = peekCharacter();
    const start = offset;
    if (++nodeCount > limits.sourceNodes) throw createLimitError("sourceNodes", limits, getLocation(getCursorSpan()));
    if (first === "[")
      return { kind: "array", items: readMembers("array", depth, readValue), file, start, end: offset };
    if (first !== "{") return first === '"' ? readString() : readNumberOrKeyword();
    return { kind: "object", properties: readMembers("object", depth, readProperty), file, start, end: offset };
  }

  if (text.length > limits.sourceSize) throw createLimitError("sourceSize", limits, getLocation(getCursorSpan()));
  const value = readValue(0);
  if (peekCharacter() !== undefined)
    throw createJsonSyntaxError(getCursorSpan(), "extraneous-data-after-value", "the end of the file");
  return value;
}
