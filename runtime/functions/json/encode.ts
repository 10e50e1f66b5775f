import { ArbitraryPrecisionNumber, numberToString } from "../../numbers/hcl-number.js";
import { checkLengthLimit, consumeStringBudget } from "../../support/budget.js";
import { getSortedKeys } from "../../support/sort.js";
import { normalizeString, replaceEach } from "../../support/strings.js";
import { BoxedValue, Unknown, type UnboxedValue, type Value } from "../../values/model.js";
import { enterNestedValue } from "../../values/values.js";
import { createCallFailure } from "../core/define.js";

const NEEDS_ESCAPE = /[^ !#-%'-;=?-[\]-\u2027\u202a-\uffff]/;
const UNSAFE_IN_HTML = /[<>&\u2028\u2029]/g;
/** Each element allocates a few small strings, which stay live until the rope is flattened. */
const COST_PER_ELEMENT = 3;
const MAX_ROPE_LENGTH = 8192;

/** Whether `text` needs no escaping. On short strings a loop is faster than the regular expression. */
function isVerbatim(text: string): boolean {
  if (text.length > 24) {
    consumeStringBudget(text.length);
    return !NEEDS_ESCAPE.test(text);
  }
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit > 0x3e) {
      if (unit === 0x5c || unit === 0x2028 || unit === 0x2029) return false;
    } else if (unit < 0x20 || unit === 0x22 || unit === 0x26 || unit === 0x3c || unit === 0x3e) return false;
  }
  return true;
}

function escapeUnit(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function encodeEscapedString(text: string): string {
  const json = JSON.stringify(text);
  consumeStringBudget(json.length);
  // The last letter of an escape sequence composes with a following combining mark, as in Terraform.
  return normalizeString(replaceEach(json, UNSAFE_IN_HTML, escapeUnit));
}

/** Whether `JSON.stringify` encodes `items` as Terraform does. */
function canUseNativeStringify(items: Value[]): boolean {
  let length = 0;
  for (const item of items) {
    if (typeof item === "string" && isVerbatim(item)) length += item.length;
    else if (typeof item !== "number") return false;
    else if (!Object.is(item, 0) && !(Math.abs(item) >= 1e-6 && Math.abs(item) < Infinity)) return false;
  }
  consumeStringBudget(length);
  return true;
}

/** A string builder for many small appends. */
class RopeBuffer {
  flattened = "";
  pending = "";

  /** Reading a rope makes the engine flatten it, which frees its nodes while they are in the young generation. */
  flattenIfLarge(): void {
    if (this.pending.length < MAX_ROPE_LENGTH) return;
    checkLengthLimit(this.flattened.length + this.pending.length);
    this.pending.charCodeAt(0);
    this.flattened += this.pending;
    this.pending = "";
  }
}

function writeArray(output: RopeBuffer, items: Value[], depth: number): void {
  const childDepth = enterNestedValue(items.length * COST_PER_ELEMENT, depth);
  if (items.length > 16 && canUseNativeStringify(items)) return void (output.pending += JSON.stringify(items));
  output.pending += "[";
  for (let index = 0; index < items.length; index++) {
    if (index > 0) output.pending += ",";
    writeValue(output, items[index], childDepth);
    output.flattenIfLarge();
  }
  output.pending += "]";
}

function writeObject(output: RopeBuffer, record: Record<string, Value>, depth: number): void {
  const keys = getSortedKeys(record);
  const childDepth = enterNestedValue(keys.length * COST_PER_ELEMENT * 2, depth);
  output.pending += "{";
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    output.pending += isVerbatim(key)
      ? (index ? ',"' : '"') + key + '":'
      : (index ? "," : "") + encodeEscapedString(key) + ":";
    writeValue(output, record[key], childDepth);
    output.flattenIfLarge();
  }
  output.pending += "}";
}

function writeValue(output: RopeBuffer, value: UnboxedValue, depth: number): void {
  if (typeof value === "string") output.pending += isVerbatim(value) ? '"' + value + '"' : encodeEscapedString(value);
  else if (typeof value === "boolean" || value === null) output.pending += value;
  else if (Array.isArray(value)) writeArray(output, value, depth);
  else if (typeof value !== "object" || value instanceof ArbitraryPrecisionNumber) {
    if (value === Infinity || value === -Infinity) throw createCallFailure("JSON cannot represent infinity");
    output.pending += numberToString(value);
  } else if (value instanceof BoxedValue) writeValue(output, value.contents, depth);
  else if (value instanceof Unknown) throw createCallFailure("JSON cannot represent an unknown value");
  else writeObject(output, value as Record<string, Value>, depth);
}

/** Encodes the unmarked `value`. Throws an `EvaluationFailure` if it contains an infinity or an unknown value. */
export function encodeJson(value: UnboxedValue): string {
  const output = new RopeBuffer();
  writeValue(output, value, 0);
  const text = output.flattened + output.pending;
  consumeStringBudget(text.length);
  return text;
}
