import { EvaluationFailure } from "../../errors/failure.js";
import type { HclNumber } from "../../numbers/index.js";
import { consumeBudget } from "../../support/budget.js";
import { checkKey } from "../../support/long-keys.js";
import { sortStrings } from "../../support/sort.js";
import { BoxedValue, Unknown, type Type, type UnboxedValue, type Value } from "../../values/model.js";
import { getEqualityKey } from "../../values/sets.js";
import { anyType, listOf, numberType, stringType, tupleOf } from "../../values/types.js";
import { box, createRefinedUnknown, getContents, getElementType, getType } from "../../values/values.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import {
  createParameterRangeFailure,
  createParameterTypeFailure,
  describeExpectedNumber,
  describeExpectedType,
  getIndexedElements,
  getSequenceElements,
  toInt64,
  toInt64Argument,
} from "../core/operands.js";
import { getDistinctStrings, type NullableStrings } from "../set/strings.js";

function wrapIndex(index: HclNumber, length: number): number | EvaluationFailure {
  const integer = toInt64Argument(index, "index");
  if (integer instanceof EvaluationFailure) return integer;
  if (length === 0) return createCallFailure('the "list" argument must not be empty');
  const remainder = typeof integer === "number" ? integer % length : Number(integer % BigInt(length));
  return remainder < 0 ? remainder + length : remainder;
}

/** Returns the element at an index, modulo the length of the list. */
export const element = /* @__PURE__ */ defineFunction(
  {
    name: "element",
    parameters: [
      { name: "list", type: anyType, unknown: "nested", marks: "outer" },
      { name: "index", type: numberType },
    ],
    returns: ([list, index]) => {
      const type = getType(list);
      if (type.kind === "list") return type.element;
      if (type.kind !== "tuple")
        return type.kind === "any" ? type : createParameterTypeFailure("list", "a list or tuple", list);
      if (index instanceof Unknown) return anyType;
      const elementIndex = wrapIndex(index as HclNumber, type.elements.length);
      return elementIndex instanceof EvaluationFailure ? elementIndex : type.elements[elementIndex];
    },
    inferable: true,
    nullable: true,
  },
  (list, index) => {
    const items = getIndexedElements(list);
    if (!items) return createParameterTypeFailure("list", "a list or tuple", list);
    const elementIndex = wrapIndex(index, items.length);
    if (typeof elementIndex !== "number") return elementIndex;
    return list instanceof BoxedValue ? box(getElementType(list), items[elementIndex]) : items[elementIndex];
  },
);

/** Validates `bound`, the start or end index of a slice of a list of `length` elements. */
function validateSliceBound(bound: HclNumber, length: number, argumentIndex: number): number | EvaluationFailure {
  const integer = toInt64(bound);
  if (integer !== undefined && integer >= 0 && integer <= length) return Number(integer);
  const expected =
    length === Infinity ? "a non-negative 64-bit integer" : `an integer from 0 to the list's length, ${length}`;
  return createArgumentFailure(argumentIndex, describeExpectedNumber(expected, bound));
}

const createReversedBoundsFailure = (start: number, end: number): EvaluationFailure =>
  createArgumentFailure(1, `the argument must not exceed "end_index", which is ${end}; received ${start}`);

function getSliceType([list, ...bounds]: Value[]): Type | EvaluationFailure {
  const type = getType(list);
  if (type.kind === "any") return type;
  if (type.kind !== "list" && type.kind !== "tuple")
    return createArgumentFailure(0, describeExpectedType("a list or tuple", list));
  const length = type.kind === "tuple" ? type.elements.length : (getIndexedElements(list)?.length ?? Infinity);
  const [start, end] = bounds.map((bound, index) =>
    bound instanceof Unknown ? undefined : validateSliceBound(bound as HclNumber, length, index + 1),
  );
  if (start instanceof EvaluationFailure) return start;
  if (end instanceof EvaluationFailure) return end;
  if (start === undefined || end === undefined) return type.kind === "list" ? type : anyType;
  if (start > end) return createReversedBoundsFailure(start, end);
  return type.kind === "tuple" ? tupleOf(type.elements.slice(start, end)) : type;
}

/** Returns the elements of a list from a start index, inclusive, to an end index, exclusive. */
export const slice = /* @__PURE__ */ defineFunction(
  {
    name: "slice",
    parameters: [
      { name: "list", type: anyType, unknown: "nested", marks: "outer" },
      { name: "start_index", type: numberType },
      { name: "end_index", type: numberType },
    ],
    returns: getSliceType,
    inferable: true,
  },
  (list, startIndex, endIndex) => {
    const items = getIndexedElements(list);
    if (!items) return createArgumentFailure(0, describeExpectedType("a list or tuple", list));
    const start = validateSliceBound(startIndex, items.length, 1);
    if (typeof start !== "number") return start;
    const end = validateSliceBound(endIndex, items.length, 2);
    if (typeof end !== "number") return end;
    if (start > end) return createReversedBoundsFailure(start, end);
    consumeBudget(end - start);
    return list instanceof BoxedValue ? new BoxedValue(list.type, items.slice(start, end)) : items.slice(start, end);
  },
);

/** Returns the elements of a sequence in reverse order. */
export const reverse = /* @__PURE__ */ defineFunction(
  {
    name: "reverse",
    parameters: [{ name: "list", type: anyType, unknown: "nested", marks: "outer" }],
    returns: ([list]) => {
      const type = getType(list);
      if (type.kind === "list" || type.kind === "set") return listOf(type.element);
      if (type.kind === "tuple") return tupleOf(type.elements.slice().reverse());
      return type.kind === "any" ? type : createArgumentFailure(0, describeExpectedType("a list, set or tuple", list));
    },
    inferable: true,
  },
  (list) => {
    const items = getSequenceElements(list);
    if (!items) return createArgumentFailure(0, describeExpectedType("a list, set or tuple", list));
    consumeBudget(items.length);
    const reversed = items.slice().reverse();
    return list instanceof BoxedValue ? new BoxedValue(listOf(getElementType(list)), reversed) : reversed;
  },
);

/** Splits a list into chunks of a size. The last chunk may be shorter, and a size of 0 returns one chunk. */
export const chunklist = /* @__PURE__ */ defineFunction(
  {
    name: "chunklist",
    parameters: [
      { name: "list", type: /* @__PURE__ */ listOf(anyType), unknown: "nested", marks: "outer" },
      { name: "size", type: numberType, marks: "deep" },
    ],
    returns: ([list]) => listOf(getType(list)),
    inferable: true,
  },
  (list, size) => {
    const integer = toInt64(size);
    if (integer === undefined || integer < 0)
      return createParameterRangeFailure("size", "a non-negative 64-bit integer", size);
    const items = list.contents as UnboxedValue[];
    const chunkSize = Number(integer) || items.length;
    consumeBudget(2 * items.length);
    const chunks: UnboxedValue[] = [];
    for (let start = 0; start < items.length; start += chunkSize) chunks.push(items.slice(start, start + chunkSize));
    return new BoxedValue(listOf(list.type), chunks);
  },
);

/** Removes empty strings and nulls from a list of strings. */
export const compact = /* @__PURE__ */ defineFunction(
  {
    name: "compact",
    parameters: [{ name: "list", type: /* @__PURE__ */ listOf(stringType) }],
    returns: /* @__PURE__ */ listOf(stringType),
    infallible: true,
  },
  (list) => {
    consumeBudget(list.length);
    return list.filter((string) => string);
  },
);

/** Removes duplicates from a list, keeping the first occurrence of each value. */
export const distinct = /* @__PURE__ */ defineFunction(
  {
    name: "distinct",
    parameters: [{ name: "list", type: /* @__PURE__ */ listOf(anyType) }],
    returns: ([list]) => getType(list),
    inferable: true,
    infallible: true,
  },
  (list) => {
    const items = list.contents as UnboxedValue[];
    const type = getElementType(list);
    if (type.kind === "string") return new BoxedValue(list.type, getDistinctStrings(items as NullableStrings));
    consumeBudget(items.length);
    const seen = new Set();
    return new BoxedValue(
      list.type,
      items.filter((item) => seen.size < seen.add(checkKey(getEqualityKey(type, item))).size),
    );
  },
);

/** Sorts a list of strings by code point. */
export const sort = /* @__PURE__ */ defineFunction(
  {
    name: "sort",
    parameters: [{ name: "list", type: /* @__PURE__ */ listOf(stringType), unknown: "all" }],
    returns: /* @__PURE__ */ listOf(stringType),
  },
  (list) => {
    if (list instanceof Unknown)
      return getContents(createRefinedUnknown(list.type, { ...list.refinement, notNull: true }));
    const items = list as Value[];
    if (items.every((item) => typeof item === "string")) return sortStrings(items.slice());
    // An unknown string can sort to any index, so only the length of the result is known.
    if (items.some((item) => item instanceof Unknown)) return items.map(() => new Unknown(stringType));
    return createCallFailure(`element ${items.indexOf(null)} of the "list" argument must be a string; received null`);
  },
);
