import { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { getOwnProperty, hasKey, isRecord, setOwnProperty } from "../../support/records.js";
import { getSortedKeys } from "../../support/sort.js";
import { getBlockAttribute, getUnlistedAttribute } from "../../values/blocks.js";
import { ConversionFailure, convert } from "../../values/convert.js";
import { BoxedValue, Unknown, type Type, type UnboxedValue, type Value } from "../../values/model.js";
import { anyType, listOf, mapOf, objectOf, schemaAttributeType, stringType, tupleOf } from "../../values/types.js";
import { box, getContents, getElementType, getType } from "../../values/values.js";
import { isWhollyKnown } from "../../values/walk.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import {
  createNonNullUnknown,
  createParameterTypeFailure,
  createUntypedResult,
  describeExpectedType,
  getIndexedElements,
} from "../core/operands.js";

export const createNotMappingFailure = (value: Value): EvaluationFailure =>
  createArgumentFailure(0, describeExpectedType("a map or object", value));

export const createValuesArgumentFailure = (value: Value): EvaluationFailure =>
  createParameterTypeFailure("map", "a map or object", value);

const createMissingKeyFailure = (key: string): EvaluationFailure =>
  createArgumentFailure(0, () => `the object has no attribute ${quoteString(key)}, and the call has no default`);

/** The default must be convertible to the map's element type, even if the key exists. */
function convertDefault(fallback: Value, element: Type): Value | EvaluationFailure {
  const converted = convert(fallback, element);
  if (!(converted instanceof ConversionFailure)) return converted;
  return createArgumentFailure(
    2,
    () => `the default must be convertible to the map's element type: ${converted.detail}`,
  );
}

function lookupInMap(map: BoxedValue, key: string, fallback: Value | undefined): Value | EvaluationFailure {
  const element = getElementType(map);
  const found = getOwnProperty(map.contents as Record<string, UnboxedValue>, key);

  if (fallback === null) return box(element, found ?? null);
  const converted = fallback === undefined ? undefined : convertDefault(fallback, element);
  if (found !== undefined && !(converted instanceof EvaluationFailure)) return box(element, found);
  return converted !== undefined
    ? converted
    : createCallFailure(() => `the map has no key ${quoteString(key)}, and the call has no default`);
}

export function lookupInObject(mapping: Value, key: string, defaults: Value[]): Value | EvaluationFailure {
  if (!isRecord<Value>(mapping)) return createNotMappingFailure(mapping);
  if (hasKey(mapping, key)) return mapping[key];
  return getUnlistedAttribute(mapping) ?? (defaults.length > 0 ? defaults[0] : createMissingKeyFailure(key));
}

function getLookupType([mapping, key, fallback]: Value[]): Type | EvaluationFailure {
  const type = getType(mapping);
  if (type.kind === "map") {
    const converted = fallback === undefined ? null : convertDefault(fallback, type.element);
    return converted instanceof EvaluationFailure ? converted : type.element;
  }
  if (type.kind !== "object") return type.kind === "any" ? anyType : createNotMappingFailure(mapping);
  if (typeof key !== "string") return anyType;
  return (
    getOwnProperty(type.attributes, key) ?? (fallback === undefined ? createMissingKeyFailure(key) : getType(fallback))
  );
}

function lookupUnknown(mapping: Value, key: Value, defaults: Value[]): Value | EvaluationFailure {
  if (mapping instanceof Unknown && mapping.type.kind === "any") {
    const { configuredAttributes } = mapping.refinement;
    if (!configuredAttributes) return createUntypedResult(mapping);
    // The provider may compute an attribute that is not configured, so the default does not apply.
    return typeof key === "string" ? getBlockAttribute(mapping, key) : new Unknown(schemaAttributeType);
  }
  const type = getLookupType([mapping, key, ...defaults]);
  return type instanceof EvaluationFailure ? type : new Unknown(type);
}

/** Returns the value for a key of a map or object, or the default if the key is absent. */
export const lookup = /* @__PURE__ */ defineFunction(
  {
    name: "lookup",
    parameters: [
      { name: "map", type: anyType, unknown: "typed", marks: "outer" },
      { name: "key", type: stringType, unknown: "all", marks: "outer" },
    ],
    rest: { name: "default", type: anyType, nullable: true, unknown: "all", marks: "own" },
    returns: getLookupType,
    inferable: true,
    nullable: true,
  },
  (mapping, key, defaults) => {
    if (defaults.length > 1) return createCallFailure(`expected 2 or 3 arguments; received ${defaults.length + 2}`);
    if (typeof key === "string") {
      if (isRecord(mapping)) return lookupInObject(mapping, key, defaults);
      if (mapping instanceof BoxedValue && mapping.type.kind === "map") return lookupInMap(mapping, key, defaults[0]);
    }
    return lookupUnknown(mapping, key, defaults);
  },
);

/** Returns the sorted keys of a map or object. */
export const keys = /* @__PURE__ */ defineFunction(
  {
    name: "keys",
    parameters: [{ name: "map", type: anyType, unknown: "typed", marks: "outer" }],
    returns: ([mapping]) => {
      const type = getType(mapping);
      if (type.kind === "object") return tupleOf(Object.keys(type.attributes).map(() => stringType));
      return type.kind === "map"
        ? listOf(stringType)
        : type.kind === "any"
          ? anyType
          : createNotMappingFailure(mapping);
    },
    inferable: true,
  },
  (mapping) => {
    const entries = getContents(mapping);
    if (isRecord(entries)) {
      return mapping instanceof BoxedValue
        ? new BoxedValue(listOf(stringType), getSortedKeys(entries))
        : getSortedKeys(entries);
    }
    if (!(mapping instanceof Unknown)) return createNotMappingFailure(mapping);
    const { type } = mapping;
    if (type.kind === "object") return getSortedKeys(type.attributes);
    if (type.kind === "map") return createNonNullUnknown(listOf(stringType));
    return type.kind === "any" ? createUntypedResult(mapping) : createNotMappingFailure(mapping);
  },
);

function getValuesInKeyOrder<T>(record: Readonly<Record<string, T>>): T[] {
  return getSortedKeys(record).map((key) => record[key]);
}

/** Returns the values of a map or object, sorted by key. */
export const values = /* @__PURE__ */ defineFunction(
  {
    name: "values",
    parameters: [{ name: "map", type: anyType, unknown: "nested", marks: "outer" }],
    returns: ([mapping]) => {
      const type = getType(mapping);
      if (type.kind === "object") return tupleOf(getValuesInKeyOrder(type.attributes));
      if (type.kind === "map") return listOf(type.element);
      return type.kind === "any" ? type : createValuesArgumentFailure(mapping);
    },
    inferable: true,
  },
  (mapping) => {
    const entries = getContents(mapping);
    if (!isRecord<UnboxedValue>(entries)) return createValuesArgumentFailure(mapping);
    const items = getValuesInKeyOrder(entries);
    return mapping instanceof BoxedValue ? new BoxedValue(listOf(getElementType(mapping)), items) : items;
  },
);

function zipToRecord<T>(names: readonly (string | null)[], items: readonly T[]): Record<string, T> | EvaluationFailure {
  if (names.length !== items.length)
    return createCallFailure(
      `"keys" and "values" must have the same length; received ${names.length} and ${items.length}`,
    );
  consumeBudget(2 * names.length);
  const record: Record<string, T> = {};
  for (let index = 0; index < names.length; index++) {
    const name = names[index];
    if (name === null)
      return createCallFailure(`element ${index} of the "keys" argument must be a string; received null`);
    setOwnProperty(record, name, items[index]);
  }
  return record;
}

const createNotIndexableFailure = (items: Value): EvaluationFailure =>
  createParameterTypeFailure("values", "a list or tuple", items);

/** Creates a map from a list of keys and a list of values. The last value of a duplicate key takes precedence. */
export const zipmap = /* @__PURE__ */ defineFunction(
  {
    name: "zipmap",
    parameters: [
      { name: "keys", type: /* @__PURE__ */ listOf(stringType), marks: "deep" },
      { name: "values", type: anyType, unknown: "nested", marks: "outer" },
    ],
    returns: ([names, items]) => {
      const type = getType(items);
      if (type.kind === "list") return mapOf(type.element);
      if (type.kind !== "tuple") return type.kind === "any" ? type : createNotIndexableFailure(items);
      if (!isWhollyKnown(names)) return anyType;
      const attributes = zipToRecord(getContents(names) as string[], type.elements);
      return attributes instanceof EvaluationFailure ? attributes : objectOf(attributes);
    },
    inferable: true,
  },
  (names, list) => {
    const items = getIndexedElements(list);
    if (!items) return createNotIndexableFailure(list);
    const record = zipToRecord(names, items);
    return list instanceof BoxedValue && !(record instanceof EvaluationFailure)
      ? new BoxedValue(mapOf(getElementType(list)), record)
      : record;
  },
);

/** Swaps the keys and values of a map of lists of strings. */
export const transpose = /* @__PURE__ */ defineFunction(
  {
    name: "transpose",
    parameters: [{ name: "values", type: /* @__PURE__ */ mapOf(/* @__PURE__ */ listOf(stringType)) }],
    returns: /* @__PURE__ */ mapOf(/* @__PURE__ */ listOf(stringType)),
  },
  (map) => {
    const result: Record<string, string[]> = {};
    for (const key of getSortedKeys(map)) {
      const list = map[key];
      if (list === null)
        return createCallFailure(`element ${quoteString(key)} of the "values" argument must be a list; received null`);
      consumeBudget(2 * list.length);
      for (const string of list) {
        if (string === null)
          return createCallFailure(`element ${quoteString(key)} of the "values" argument must not contain null`);
        if (Object.hasOwn(result, string)) result[string].push(key);
        else setOwnProperty(result, string, [key]);
      }
    }
    return result;
  },
);
