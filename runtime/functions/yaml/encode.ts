import { isNumber, numberToString } from "../../numbers/hcl-number.js";
import { consumeStringBudget } from "../../support/budget.js";
import { getSortedKeys } from "../../support/sort.js";
import { normalizeString, replaceEach } from "../../support/strings.js";
import type { Value } from "../../values/model.js";
import { enterNestedValue, getContents } from "../../values/values.js";

/** A quoted string is folded at the first space past this column. */
const WIDTH = 80;
/** A key of more bytes than this is written after "?". */
const MAX_SIMPLE_KEY_LENGTH = 128;

const BREAK = /[\n\r\x85\u2028\u2029]/;
const NEEDS_ESCAPE = /[^ !#-[\]-~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
const INVALID_IN_BLOCK_SCALAR = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]| (?:[\n\u2028\u2029]|$)/;
const ENDS_IN_EMPTY_LINE = /(?:^|[\n\u2028\u2029])[\n\u2028\u2029]$/;
const ESCAPED = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029';
const ESCAPE_LETTERS = '0abtnvfre"\\N_LP';

function escapeCharacter(character: string): string {
  const short = ESCAPED.indexOf(character);
  if (short >= 0) return `\\${ESCAPE_LETTERS[short]}`;
  const code = character.codePointAt(0)!;
  const [letter, digits] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${letter}${code.toString(16).toUpperCase().padStart(digits, "0")}`;
}

function escapeString(text: string): string {
  consumeStringBudget(text.length);
  // Terraform escapes every character of text that starts with a byte order mark.
  return replaceEach(text, text.startsWith("\ufeff") ? /./gsu : NEEDS_ESCAPE, escapeCharacter);
}

/** Formats `text` as a double-quoted scalar that starts at `column`. Continuation lines start with `indent`. */
function formatQuotedScalar(text: string, column: number, indent: string): string {
  const body = escapeString(text);
  let result = '"';
  let start = 0;
  for (column++; ; column = indent.length + (body[start] === " " ? 1 : 0)) {
    let space = body.indexOf(" ", start + Math.max(WIDTH + 1 - column, start ? 0 : 1));
    while (space > 0 && body[space - 1] === " ") space = body.indexOf(" ", space + 1);
    if (space < 0 || space === body.length - 1) return `${result}${body.slice(start)}"\n`;
    consumeStringBudget(indent.length + 64);
    result += `${body.slice(start, space)}\n${indent}${body[space + 1] === " " ? "\\" : ""}`;
    start = space + 1;
  }
}

function formatLiteralScalar(text: string, indent: string): string {
  consumeStringBudget(text.length);
  const endsWithBreak = BREAK.test(text.at(-1)!);
  const chomping = !endsWithBreak ? "-" : ENDS_IN_EMPTY_LINE.test(text.slice(-2)) ? "+" : "";
  const lines = replaceEach(text, /.+/g, (line) => {
    consumeStringBudget(indent.length);
    return indent + line;
  });
  return `|${/^[ \n\u2028\u2029]/.test(text) ? "2" : ""}${chomping}\n${lines}${endsWithBreak ? "" : "\n"}`;
}

function isSimpleKey(key: string): boolean {
  if (key.length > MAX_SIMPLE_KEY_LENGTH || BREAK.test(key)) return false;
  return key.length * 3 <= MAX_SIMPLE_KEY_LENGTH || new TextEncoder().encode(key).length <= MAX_SIMPLE_KEY_LENGTH;
}

/** Formats a scalar or an empty collection. Returns `undefined` for any other `value`. */
function formatLeaf(value: Value, column: number, indent: string): string | undefined {
  if (typeof value === "string") {
    return value.includes("\n") && !INVALID_IN_BLOCK_SCALAR.test(value)
      ? formatLiteralScalar(value, indent)
      : formatQuotedScalar(value, column, indent);
  }
  if (typeof value === "boolean" || value === null) return `${value}\n`;
  if (isNumber(value)) return `${numberToString(value)}\n`;
  if (Array.isArray(value)) return value.length === 0 ? "[]\n" : undefined;
  return Object.keys(value).length === 0 ? "{}\n" : undefined;
}

/** Formats a non-empty `collection`. The caller indents the first line. */
function formatEntries(collection: Value, indent: string, depth: number): string {
  const childIndent = `${indent}  `;
  const keys = Array.isArray(collection) ? undefined : getSortedKeys(collection as object);
  const { length } = keys ?? (collection as Value[]);
  const childDepth = enterNestedValue(length * (6 + (indent.length >> 4)), depth);
  const formatAfterIndicator = (value: Value): string =>
    formatLeaf(value, childIndent.length, childIndent) ?? formatEntries(value, childIndent, childDepth);

  const formatEntry = (key: string): string => {
    const value = getContents((collection as Record<string, Value>)[key]);
    if (!isSimpleKey(key)) return `? ${formatAfterIndicator(key)}${indent}: ${formatAfterIndicator(value)}`;
    const label = `"${escapeString(key)}":`;
    const text = formatLeaf(value, indent.length + label.length + 1, childIndent);
    if (text) return `${label} ${text}`;
    const valueIndent = Array.isArray(value) ? indent : childIndent;
    return `${label}\n${valueIndent}${formatEntries(value, valueIndent, childDepth)}`;
  };

  let text = "";
  for (let index = 0; index < length; index++) {
    if (index > 0) text += indent;
    text += keys ? formatEntry(keys[index]) : `- ${formatAfterIndicator(getContents((collection as Value[])[index]))}`;
  }
  return text;
}

/** Encodes the known, unmarked `input` with the layout that libyaml produces for Terraform. */
export function encodeYaml(input: Value): string {
  const value = getContents(input);
  const text = formatLeaf(value, 0, "  ") ?? formatEntries(value, "", 0);
  consumeStringBudget(text.length);
  const isPlainScalar = typeof value === "boolean" || value === null || isNumber(value);
  return normalizeString(isPlainScalar ? `${text}...\n` : text);
}
