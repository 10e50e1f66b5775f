import { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { createSet } from "../../support/long-keys.js";
import { ConversionFailure, convert, createCollection, dependsOnSchema, getSharedType } from "../../values/convert.js";
import {
  BoxedValue,
  Unknown,
  type CollectionType,
  type Type,
  type UnboxedValue,
  type Value,
} from "../../values/model.js";
import { createSetElements, getEqualityKey } from "../../values/sets.js";
import { anyType, hasAny, isSameType, schemaAttributeType, setOf } from "../../values/types.js";
import { unifyTypes } from "../../values/unify.js";
import { getElements, getElementType, getType } from "../../values/values.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import { getSequenceElements } from "../core/operands.js";
import { IN_BOTH, mergeStringSets, ONLY_IN_FIRST, ONLY_IN_SECOND, type NullableStrings } from "./strings.js";

const createNoCommonTypeFailure = (): EvaluationFailure =>
  createCallFailure("the elements of the sets must be convertible to a common type");

function getCommonSetType(sets: Value[]): CollectionType | EvaluationFailure {
  const elements: Type[] = [];
  for (const set of sets) {
    const { element } = getType(set) as CollectionType;
    // An empty `[]` does not constrain the element type.
    if (element.kind !== "any" || getSequenceElements(set)?.length !== 0) elements.push(element);
  }
  const element = elements.length === 0 ? anyType : unifyTypes(elements);
  return element ? setOf(element) : createNoCommonTypeFailure();
}

function getSetOperationType(sets: Value[]): Type | EvaluationFailure {
  const type = getCommonSetType(sets);
  // A schema-dependent element type may be string, to which unification would convert every other element.
  const isTypeKnown =
    !sets.some((set) => dependsOnSchema(getType(set))) ||
    (!(type instanceof EvaluationFailure) && type.element.kind === "string");
  return isTypeKnown ? type : setOf(schemaAttributeType);
}

/** Converts `sets` to their unified type. */
function unifySets(sets: BoxedValue[]): BoxedValue[] | EvaluationFailure {
  if (sets.every((set) => isSameType(set.type, sets[0].type))) return sets;
  const type = getCommonSetType(sets);
  if (type instanceof EvaluationFailure) return type;
  const converted: BoxedValue[] = [];
  for (const set of sets) {
    const result = convert(set, type);
    if (result instanceof ConversionFailure) return createArgumentFailure(converted.length, result.reason);
    converted.push(result as BoxedValue);
  }
  if (!hasAny(type)) return converted;
  const items = converted.flatMap(getElements);
  const element = items.length > 0 ? getSharedType(items) : type.element;
  return element
    ? converted.map((set) => createCollection("set", element, getElements(set)) as BoxedValue)
    : createNoCommonTypeFailure();
}

/** Fast path for two sets of known strings. Returns `undefined` for any other arguments. */
function tryMergeStringSets(first: BoxedValue, others: BoxedValue[], regions: number): BoxedValue | undefined {
  if (others.length !== 1 || !isKnownStringSet(first) || !isKnownStringSet(others[0])) return undefined;
  return new BoxedValue(
    first.type,
    mergeStringSets(first.contents as NullableStrings, others[0].contents as NullableStrings, regions),
  );
}

/** Checks only the last non-null element, because unknown elements sort after strings and before null. */
function isKnownStringSet(set: BoxedValue): boolean {
  const items = set.contents as UnboxedValue[];
  return getElementType(set).kind === "string" && !((items.at(-1) ?? items.at(-2)) instanceof Unknown);
}

/** Retains, in order, the first set's elements that are in every other set if `mustOccur`, or else in none. */
function filterFirstSet(operands: BoxedValue[], mustOccur: boolean): Value | EvaluationFailure {
  const sets = unifySets(operands);
  if (sets instanceof EvaluationFailure) return sets;
  const element = getElementType(sets[0]);
  // In a set, -0 and 0 are distinct elements.
  const getKey = (item: UnboxedValue): unknown => (Object.is(item, -0) ? "-0" : getEqualityKey(element, item));
  const hasStringElements = element.kind === "string";
  let retained = sets[0].contents as UnboxedValue[];
  for (let index = 1; index < sets.length; index++) {
    const items = sets[index].contents as UnboxedValue[];
    consumeBudget(retained.length + items.length + 1);
    const keys = createSet(hasStringElements ? items : items.map(getKey));
    retained = retained.filter((item) => keys.has(hasStringElements ? item : getKey(item)) === mustOccur);
  }
  return new BoxedValue(sets[0].type, retained);
}

/** Returns the union of the sets. */
export const setunion = /* @__PURE__ */ defineFunction(
  {
    name: "setunion",
    parameters: [{ name: "first_set", type: /* @__PURE__ */ setOf(anyType), unknown: "nested" }],
    rest: { name: "other_sets", type: /* @__PURE__ */ setOf(anyType), unknown: "nested" },
    returns: getSetOperationType,
    inferable: true,
  },
  (first, others) => {
    const stringSet = tryMergeStringSets(first, others, ONLY_IN_FIRST | IN_BOTH | ONLY_IN_SECOND);
    if (stringSet) return stringSet;
    const sets = unifySets([first].concat(others));
    if (sets instanceof EvaluationFailure) return sets;
    const elements: UnboxedValue[] = [];
    for (const { contents } of sets) {
      consumeBudget((contents as UnboxedValue[]).length + 1);
      for (const item of contents as UnboxedValue[]) elements.push(item);
    }
    return new BoxedValue(sets[0].type, createSetElements(getElementType(sets[0]), elements));
  },
);

/** Returns the intersection of the sets. */
export const setintersection = /* @__PURE__ */ defineFunction(
  {
    name: "setintersection",
    parameters: [{ name: "first_set", type: /* @__PURE__ */ setOf(anyType) }],
    rest: { name: "other_sets", type: /* @__PURE__ */ setOf(anyType) },
    returns: getSetOperationType,
    inferable: true,
  },
  (first, others) => tryMergeStringSets(first, others, IN_BOTH) ?? filterFirstSet([first].concat(others), true),
);

/** Returns the elements of the first set that are not in the second. */
export const setsubtract = /* @__PURE__ */ defineFunction(
  {
    name: "setsubtract",
    parameters: [
      { name: "a", type: /* @__PURE__ */ setOf(anyType) },
      { name: "b", type: /* @__PURE__ */ setOf(anyType) },
    ],
    returns: getSetOperationType,
    inferable: true,
  },
  (a, b) => tryMergeStringSets(a, [b], ONLY_IN_FIRST) ?? filterFirstSet([a, b], false),
);
