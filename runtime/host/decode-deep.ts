// Decoders that validate and copy host input recursively. Generated code skips them if a guard accepts the input.
import { fromHostNumber, parseNumber, toHostNumber, type HclNumber } from "../numbers/index.js";
import { consumeBudget } from "../support/budget.js";
import { isRecord, setOwnProperty } from "../support/records.js";
import { isProvablyNormalized, parseBool } from "../support/strings.js";
import type { Type, UnboxedValue, Value } from "../values/model.js";
import { createSetElements } from "../values/sets.js";
import { enterNestedValue } from "../values/values.js";
import {
  decodeElements,
  decodeFields,
  decodeShallow,
  isHostNumber,
  isShadowedKey,
  normalizeInputString,
} from "./decode-shallow.js";
import { getElement, isCanonicalInput } from "./guards.js";
import { createInputTypeError, decodeChild, InputTypeError, type Decoder } from "./input-error.js";

export function decodeNumber(value: unknown): HclNumber | null {
  if (isHostNumber(value)) return fromHostNumber(value);
  const parsed = typeof value === "string" ? parseNumber(value) : value === null ? null : undefined;
  if (parsed === undefined) throw createInputTypeError(value, "a number");
  return parsed;
}

/** Decodes a number that is returned to the host unchanged. */
export function decodeHostNumber(value: unknown): number | bigint | null {
  const number = decodeNumber(value);
  return number === null ? null : toHostNumber(number);
}

export function decodeBool(value: unknown): boolean | null {
  if (typeof value === "boolean" || value === null) return value;
  const parsed = typeof value === "string" ? parseBool(value) : undefined;
  if (parsed === undefined) throw createInputTypeError(value, "a bool");
  return parsed;
}

function decodeEachElement(items: unknown[], decode: Decoder, depth = 0): UnboxedValue[] {
  const childDepth = enterNestedValue(items.length, depth);
  const result = new Array<unknown>(items.length);
  for (let index = 0; index < items.length; index++) {
    const item = index in Array.prototype ? getElement(items, index) : items[index];
    result[index] = decodeChild(decode, item, index, childDepth);
  }
  return result as UnboxedValue[];
}

function decodeEachField(fields: Record<string, unknown>, decode: Decoder, depth = 0): Record<string, UnboxedValue> {
  const keys = Object.keys(fields);
  const childDepth = enterNestedValue(keys.length, depth);
  const result: Record<string, unknown> = {};
  for (const key of keys) {
    const value = fields[key];
    const isNormalized = isProvablyNormalized(key);
    if (value === undefined || (!isNormalized && isShadowedKey(fields, key))) continue;
    setOwnProperty(result, isNormalized ? key : normalizeInputString(key), decodeChild(decode, value, key, childDepth));
  }
  return result as Record<string, UnboxedValue>;
}

export function decodeAny(value: unknown, depth = 0): Value {
  if (isCanonicalInput(value, depth)) return value as Value;
  const shallow = decodeShallow(value);
  if (Array.isArray(shallow)) return decodeEachElement(shallow, decodeAny, depth);
  return isRecord(shallow) ? decodeEachField(shallow, decodeAny, depth) : (shallow as Value);
}

export function createListDecoder(decode: Decoder): Decoder<UnboxedValue[] | null> {
  return (value) => {
    const items = decodeElements(value);
    return items && decodeEachElement(items, decode);
  };
}

export function createSetDecoder(element: Type, decode: Decoder): Decoder<UnboxedValue[] | null> {
  const decodeList = createListDecoder(decode);
  return (value) => {
    const items = decodeList(value);
    return items && createSetElements(element, items);
  };
}

export function createMapDecoder(decode: Decoder): Decoder<Record<string, UnboxedValue> | null> {
  return (value) => {
    const fields = decodeFields(value);
    return fields && decodeEachField(fields, decode);
  };
}

export function createTupleDecoder(decoders: readonly Decoder[]): Decoder<unknown[] | null> {
  return (value) => {
    const items = decodeElements(value);
    if (items && items.length !== decoders.length) {
      throw new InputTypeError(`an array of length ${decoders.length} is required; received length ${items.length}`);
    }
    consumeBudget(decoders.length);
    return items && decoders.map((decode, index) => decodeChild(decode, getElement(items, index), index));
  };
}
