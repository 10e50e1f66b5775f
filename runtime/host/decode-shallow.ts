// Decoders for strings and for the top level of a collection, whose children are validated only when they are read.
import { fromHostNumber, numberToString } from "../numbers/hcl-number.js";
import { consumeBudget } from "../support/budget.js";
import { checkKey } from "../support/long-keys.js";
import { memoizeForCall } from "../support/memoize.js";
import { getOwnProperty, isRecord, setOwnProperty } from "../support/records.js";
import { sortStrings } from "../support/sort.js";
import { isNormalizationUnique, isProvablyNormalized, normalizeString } from "../support/strings.js";
import { createInputTypeError, InputTypeError } from "./input-error.js";

type Fields = Record<string, unknown>;

export function isHostNumber(value: unknown): value is number | bigint {
  return typeof value === "number" ? !Number.isNaN(value) : typeof value === "bigint";
}

export function normalizeInputString(string: string): string {
  if (isProvablyNormalized(string)) return string;
  if (!string.isWellFormed()) throw new InputTypeError("the string has a lone surrogate");
  return normalizeString(string);
}

export function decodeString(value: unknown): string | null {
  if (typeof value === "string") return normalizeInputString(value);
  if (isHostNumber(value)) return numberToString(fromHostNumber(value));
  if (typeof value === "boolean") return `${value}`;
  if (value === null) return null;
  throw createInputTypeError(value, "a string");
}

function convertMapToFields(map: Map<unknown, unknown>): Fields {
  const fields: Fields = {};
  for (const [key, value] of map) {
    if (typeof key !== "string") throw createInputTypeError(key, "a string key");
    setOwnProperty(fields, key, value);
  }
  return fields;
}

const convertSetToArray = (set: Set<unknown>): unknown[] => [...set];

/** `instanceof` fails for an object from another realm. */
const hasCollectionTag = (value: unknown, tag: string): boolean =>
  Object.prototype.toString.call(value) === `[object ${tag}]` && Symbol.iterator in (value as object);

const isMap = (value: unknown): value is Map<unknown, unknown> =>
  value instanceof Map || hasCollectionTag(value, "Map");
const isSet = (value: unknown): value is Set<unknown> => value instanceof Set || hasCollectionTag(value, "Set");

/** Node gives `process.env` a prototype of its own, so it is not a plain object. */
const isProcessEnv = (value: unknown): value is Fields => value !== undefined && value === globalThis.process?.env;

/** Converts a `Map` or `process.env` to a plain object. `expected` describes the type for the error. */
function convertToFields(value: unknown, expected: string): Fields {
  if (isMap(value)) return memoizeForCall(value, convertMapToFields);
  if (isProcessEnv(value)) return memoizeForCall(value, (env) => ({ ...env }));
  throw createInputTypeError(value, expected);
}

export function decodeFields(value: unknown): Fields | null {
  return value === null || isRecord(value) ? value : convertToFields(value, "an object");
}

/**
 * Like `decodeFields`, but the result has a null prototype, so generated code can read declared attributes directly.
 */
export function decodeAttributes(value: unknown): Fields | null {
  const fields = decodeFields(value);
  if (fields === null || Object.getPrototypeOf(fields) === null) return fields;
  const names = Object.getOwnPropertyNames(fields);
  consumeBudget(names.length);
  const attributes = Object.create(null) as Fields;
  for (const name of names) attributes[name] = fields[name];
  return attributes;
}

export function decodeElements(value: unknown): unknown[] | null {
  if (value === null || Array.isArray(value)) return value;
  if (isSet(value)) return memoizeForCall(value, convertSetToArray);
  throw createInputTypeError(value, "an array");
}

/** Decodes the top level of untyped input. */
export function decodeShallow(value: unknown): unknown {
  if (typeof value === "string") return normalizeInputString(value);
  if (typeof value === "boolean" || value === null || Array.isArray(value) || isRecord(value)) return value;
  if (isHostNumber(value)) return fromHostNumber(value);
  return isSet(value) ? memoizeForCall(value, convertSetToArray) : convertToFields(value, "plain data");
}

export function rejectHole(): never {
  throw createInputTypeError(undefined, "an element");
}

export const skipDecoding = (value: unknown): unknown => value;

/** Returns the attributes of untyped input, or `{}` if it is not an object. */
export function decodeUntypedFields(value: unknown): Fields {
  const shallow = decodeShallow(value);
  return isRecord(shallow) ? shallow : {};
}

/** Returns the root names of a scope, as `decodeAttributes` does. An omitted scope has none. */
export const decodeScope = (value: unknown = {}): Fields => decodeAttributes(decodeUntypedFields(value))!;

/**
 * Maps each key in NFC to the property that holds its value. Of several normal forms of one key, NFC takes precedence,
 * and otherwise the last.
 */
function indexKeys(fields: Fields): Map<string, string> {
  const rawKeys = new Map<string, string>();
  for (const rawKey of Object.keys(fields)) {
    const key = checkKey(normalizeString(rawKey));
    if (fields[rawKey] !== undefined && rawKeys.get(key) !== key) rawKeys.set(key, rawKey);
  }
  return rawKeys;
}

/** Whether another normal form of `rawKey` takes precedence over it. */
export function isShadowedKey(fields: Fields, rawKey: string): boolean {
  const key = normalizeString(rawKey);
  return key !== rawKey && memoizeForCall(fields, indexKeys).get(key) !== rawKey;
}

/** Returns the own enumerable property of `fields` whose name normalizes to `key`. */
export function getNormalizedProperty(fields: Fields, key: string): unknown {
  const value = getOwnProperty(fields, key);
  if (value !== undefined || isNormalizationUnique(key)) return value;
  const rawKey = memoizeForCall(fields, indexKeys).get(key);
  return rawKey === undefined ? undefined : fields[rawKey];
}

/** Like `getNormalizedProperty`, for trusted input, whose keys are enumerable and in NFC. */
export function getTrustedEntry(fields: Fields, key: string): unknown {
  const value = fields[checkKey(key)];
  return value !== undefined && Object.hasOwn(fields, key) ? value : undefined;
}

/** Like `getNormalizedProperty`, for an attribute declared by an object type, which need not be enumerable. */
export function getDeclaredAttribute(fields: Fields, name: string): unknown {
  const value = Object.hasOwn(fields, name) ? fields[name] : undefined;
  return value === undefined ? getNormalizedProperty(fields, name) : value;
}

/** Returns the sorted NFC keys of the host object `input`, and an object with the values under those keys. */
export function decodeSortedFields(input: unknown): { keys: string[]; fields: Fields } {
  const rawFields = input as Fields;
  const keys = Object.keys(rawFields);
  consumeBudget(keys.length);
  if (keys.every(isProvablyNormalized)) return { keys: sortStrings(keys), fields: rawFields };
  const fields: Fields = {};
  for (const [key, rawKey] of memoizeForCall(rawFields, indexKeys))
    setOwnProperty(fields, normalizeInputString(key), rawFields[rawKey]);
  return { keys: sortStrings(Object.keys(fields)), fields };
}
