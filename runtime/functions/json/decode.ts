import type { EvaluationFailure } from "../../errors/failure.js";
import { MAX_EXACT_INTEGER } from "../../numbers/hcl-number.js";
import { parseNumber } from "../../numbers/parse.js";
import { consumeBudget, createLimitError } from "../../support/budget.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { checkKey } from "../../support/long-keys.js";
import { quoteString } from "../../support/message-format.js";
import { getOwnProperty, setOwnProperty } from "../../support/records.js";
import { isBelowCombiningRange, normalizeString } from "../../support/strings.js";
import type { Value } from "../../values/model.js";
import { isSameType } from "../../values/types.js";
import { getType } from "../../values/values.js";
import { catchFailure, createCallFailure } from "../core/define.js";
import { createSyntaxFailure } from "./syntax-error.js";

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
/** Square brackets differ from these only in the bit 0x20. */
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
/** Below the length at which `checkKey` starts to count keys. */
const MAX_UNCHECKED_STRING_LENGTH = 16_000;

/** Returns the offset after the string literal that starts at `start`. */
function findStringEnd(text: string, start: number): number {
  for (let end = start; ;) {
    end = text.indexOf('"', end + 1);
    if (end < 0) return text.length;
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) & 1) return end + 1;
  }
}

function isDigit(unit: number): boolean {
  return unit >= 0x30 && unit <= 0x39;
}

/** Returns the offset after the digits and decimal points that start at `offset`. */
function findDigitsEnd(text: string, offset: number): number {
  while (offset < text.length && (isDigit(text.charCodeAt(offset)) || text[offset] === ".")) offset++;
  return offset;
}

function isDouble(lexeme: string): boolean {
  return +lexeme <= MAX_EXACT_INTEGER && `${+lexeme}` === lexeme;
}

/** Applies the `longKeys` limit to the string from `start` to `end` if it is a key, before `JSON.parse` hashes it. */
function checkLongString(text: string, start: number, end: number): void {
  if (!/^[ \t\n\r]*:/.test(text.slice(end))) return;
  try {
    checkKey(JSON.parse(text.slice(start, end)));
  } catch (error) {
    // The parse of the entire document reports a malformed key.
    if (!(error instanceof SyntaxError)) throw error;
  }
}

interface ScanResult {
  /** Terraform stops reading at a closing bracket that follows the value. */
  readonly end: number;
  readonly keyCount: number;
  /** Whether every number literal is exactly representable as a double. */
  readonly hasOnlyDoubles: boolean;
}

/** Detects precision loss, counts keys and consumes budget before `JSON.parse` runs. Does not validate syntax. */
function scanDocument(text: string): ScanResult {
  let depth = 0;
  let keyCount = 0;
  let cost = text.length >> 4;
  let hasOnlyDoubles = true;
  let offset = 0;
  while (offset < text.length) {
    const unit = text.charCodeAt(offset);
    if (unit === QUOTE) {
      const start = offset;
      offset = findStringEnd(text, offset);
      if (offset - start > MAX_UNCHECKED_STRING_LENGTH) checkLongString(text, start, offset);
    } else if (isDigit(unit)) {
      const start = offset;
      offset = findDigitsEnd(text, offset + 1);
      if (offset < text.length && (text.charCodeAt(offset) | 0x20) === 0x65) hasOnlyDoubles = false;
      else if (offset - start > 15) hasOnlyDoubles &&= isDouble(text.slice(start, offset));
    } else {
      if (unit === COLON) keyCount++;
      else if (unit === COMMA) cost++;
      else if ((unit | 0x20) === OPEN_BRACE) {
        if (++depth > evaluationState.limits.dataDepth) throw createLimitError("dataDepth");
        cost += 2;
      } else if ((unit | 0x20) === CLOSE_BRACE && --depth < 0) break;
      offset++;
    }
  }
  consumeBudget(cost + keyCount * 4);
  return { end: offset, keyCount, hasOnlyDoubles };
}

function countKeys(value: object): number {
  let count = 0;
  if (Array.isArray(value)) {
    for (const item of value as unknown[]) if (typeof item === "object" && item !== null) count += countKeys(item);
    return count;
  }
  for (const key in value) {
    if (!Object.prototype.hasOwnProperty.call(value, key)) continue;
    const item = (value as Record<string, unknown>)[key];
    count += typeof item === "object" && item !== null ? 1 + countKeys(item) : 1;
  }
  return count;
}

/** Whether an escape sequence may produce a lone surrogate or a string that is not in NFC. */
function mayNeedNormalization(text: string): boolean {
  return text.includes("\\u") && (/\\u(?!0[0-2])/.test(text) || !isBelowCombiningRange(text));
}

/** Parses `text`, which must be valid JSON, with arbitrary-precision numbers and duplicate key checks. */
function readExactly(text: string): Value {
  const literalPattern = /[^\s,\]}]+/y;
  let offset = 0;

  /** Skips whitespace and separators, and returns the next character. */
  function peekToken(): string {
    while (text[offset] <= " " || text[offset] === "," || text[offset] === ":") offset++;
    return text[offset];
  }

  function readString(): string {
    const source = text.slice(offset, (offset = findStringEnd(text, offset)));
    return source.includes("\\") ? (JSON.parse(source) as string).toWellFormed() : source.slice(1, -1);
  }

  function readObject(): Value {
    const result: Record<string, Value> = {};
    for (offset++; peekToken() !== "}";) {
      const key = readString();
      if (normalizeString(key) !== key)
        throw createCallFailure(`the key ${quoteString(key)} in the "str" argument is not in NFC after unescaping`);
      const value = readValue();
      const previous = getOwnProperty(result, key);
      if (previous !== undefined && !isSameType(getType(previous), getType(value))) {
        throw createCallFailure(
          `the key ${quoteString(key)} is repeated in the "str" argument with a value of a different type`,
        );
      }
      setOwnProperty(result, key, value);
    }
    offset++;
    return result;
  }

  function readValue(): Value {
    const first = peekToken();
    consumeBudget(1);
    if (first === '"') return normalizeString(readString());
    if (first === "{") return readObject();
    if (first === "[") {
      const items: Value[] = [];
      for (offset++; peekToken() !== "]";) items.push(readValue());
      offset++;
      return items;
    }
    literalPattern.lastIndex = offset;
    literalPattern.test(text);
    const source = text.slice(offset, (offset = literalPattern.lastIndex));
    if (first > "9") return first === "n" ? null : first === "t";
    const number = parseNumber(source);
    if (number === undefined)
      throw createCallFailure(`the number ${quoteString(source)} in the "str" argument is out of range`);
    return number;
  }

  return readValue();
}

export function decodeJson(document: string): Value | EvaluationFailure {
  // Most invalid input fails at the first token, which avoids the cost of a thrown `SyntaxError`.
  if (!/^\s*(?:[[{"\d-]|true|false|null)/.test(document)) return createSyntaxFailure(document);
  const { end, keyCount, hasOnlyDoubles } = scanDocument(document);
  const text = document.slice(0, end);
  let parsed: Value;
  try {
    parsed = JSON.parse(text) as Value;
  } catch {
    consumeBudget(50);
    return createSyntaxFailure(text);
  }
  const isExact =
    hasOnlyDoubles && !mayNeedNormalization(text) && (keyCount < 2 || countKeys(parsed as object) === keyCount);
  return isExact ? parsed : catchFailure(() => readExactly(text));
}
