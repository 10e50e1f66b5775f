import { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { createSet } from "../../support/long-keys.js";
import { sortStrings } from "../../support/sort.js";
import { ConversionFailure, convert, createCollection, dependsOnSchema, hasUnknownSize } from "../../values/convert.js";
import {
  BoxedValue,
  Unknown,
  type CollectionType,
  type TupleType,
  type Type,
  type UnboxedValue,
  type Value,
} from "../../values/model.js";
import { createSetElements } from "../../values/sets.js";
import { anyType, getNestedTypes, hasAny, isSameType, isSequenceKind, listOf, tupleOf } from "../../values/types.js";
import { areUniform } from "../../values/uniform.js";
import { unifyTypes } from "../../values/unify.js";
import { box, getKind, getType, unbox } from "../../values/values.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import {
  createNonNullUnknown,
  createUntypedResult,
  describeExpectedType,
  getSequenceElements,
  hasUnresolvedType,
  isUntypedUnknown,
} from "../core/operands.js";

function getProductType(factors: Value[]): CollectionType | EvaluationFailure {
  if (factors.length < 2) return createCallFailure(`expected at least 2 arguments; received ${factors.length}`);
  const elements: Type[] = [];
  for (const factor of factors) {
    const type = getType(factor);
    if (!isSequenceKind(type.kind))
      return createArgumentFailure(elements.length, describeExpectedType("a list, set or tuple", factor));
    const nestedTypes = getNestedTypes(type);
    const element = nestedTypes.length > 1 ? unifyTypes(nestedTypes) : (nestedTypes[0] ?? anyType);
    if (!element) return createArgumentFailure(elements.length, "the elements must be convertible to a common type");
    elements.push(element);
  }
  return { kind: factors.some((factor) => getKind(factor) === "set") ? "set" : "list", element: tupleOf(elements) };
}

function isSizeUnknown(factor: Value): boolean {
  return factor instanceof BoxedValue
    ? factor.type.kind === "set" && hasUnknownSize(factor)
    : factor instanceof Unknown;
}

/** Boxes a tuple whose elements have one type as a list, which avoids unifying the element types. */
function convertUniformTupleToList(factor: Value): Value {
  if (!Array.isArray(factor) || factor.length === 0) return factor;
  const element = getType(factor[0]);
  return areUniform(factor, element) ? new BoxedValue(listOf(element), factor) : factor;
}

/** Terraform refines the length of an unknown product only if each factor and the product have small bounds. */
function createUnknownProduct(type: Type, factors: Value[]): Value {
  let maxLength = 1;
  for (const factor of factors) {
    const factorType = getType(factor);
    const bound = factorType.kind === "tuple" ? factorType.elements.length : (factor as Unknown).refinement?.maxLength;
    const size =
      (factor instanceof BoxedValue && isSizeUnknown(factor) ? Infinity : getSequenceElements(factor)?.length) ??
      bound ??
      Infinity;
    maxLength *= size;
    if (size > 1024 || maxLength > 2048) return createNonNullUnknown(type);
  }
  return maxLength === 0 ? new BoxedValue(type, []) : new Unknown(type, { notNull: true, minLength: 1, maxLength });
}

/** Converts the elements of `factor` to unboxed values of one type. Returns `undefined` if they have none. */
function convertFactor(factor: Value, element: Type): { element: Type; choices: UnboxedValue[] } | undefined {
  if (factor instanceof BoxedValue) return { element, choices: factor.contents as UnboxedValue[] };
  const items: Value[] = [];
  for (const item of factor as Value[]) {
    const converted = convert(item, element);
    if (converted instanceof ConversionFailure) return undefined;
    items.push(converted);
  }
  const hasDynamicType = hasAny(element) && !dependsOnSchema(element);
  const actual = hasDynamicType ? getType(items[0]) : element;
  if (hasDynamicType && !items.every((item) => isSameType(getType(item), actual))) return undefined;
  return { element: actual, choices: items.map((item) => unbox(actual, item)) };
}

function createPairs(lefts: UnboxedValue[], rights: UnboxedValue[]): UnboxedValue[][] {
  const rows = new Array<UnboxedValue[]>(lefts.length * rights.length);
  for (let left = 0, offset = 0; left < lefts.length; left++) {
    for (let right = 0; right < rights.length; right++) rows[offset++] = [lefts[left], rights[right]];
  }
  return rows;
}

/** Fast path for two known lists. Returns `undefined` for any other arguments. */
function tryMultiplyLists(first: Value, second: Value): Value | undefined {
  if (!(first instanceof BoxedValue && first.type.kind === "list")) return undefined;
  if (!(second instanceof BoxedValue && second.type.kind === "list")) return undefined;
  const rows = computeCartesianProduct([first.contents as UnboxedValue[], second.contents as UnboxedValue[]]);
  return new BoxedValue(listOf(tupleOf([first.type.element, second.type.element])), rows);
}

/** Returns the Cartesian product of unboxed lists. */
export function computeCartesianProduct(factors: UnboxedValue[][]): UnboxedValue[][] {
  let count = 1;
  for (const choices of factors) count *= choices.length;
  consumeBudget((factors.length + 1) * count);
  return count === 0 ? [] : createCombinations(factors);
}

/** Returns the Cartesian product of non-empty `factors`. The last factor varies fastest. */
function createCombinations(factors: UnboxedValue[][]): UnboxedValue[][] {
  if (factors.length === 2) return createPairs(factors[0], factors[1]);
  const rows: UnboxedValue[][] = [];
  const indexes = factors.map(() => 0);
  const row = factors.map((choices) => choices[0]);
  for (let factorIndex = 0; factorIndex >= 0;) {
    rows.push(row.slice());
    for (factorIndex = factors.length - 1; factorIndex >= 0; factorIndex--) {
      const choices = factors[factorIndex];
      const index = (indexes[factorIndex] = (indexes[factorIndex] + 1) % choices.length);
      row[factorIndex] = choices[index];
      if (index !== 0) break;
    }
  }
  return rows;
}

/** Distinct values of these kinds have distinct set sort keys, so sorted factors give a sorted product. */
const hasUniqueSortKey = (item: UnboxedValue): boolean =>
  typeof item === "string" || typeof item === "boolean" || (typeof item === "number" && (item | 0) === item);

/** A string sorts like its quoted encoding if it has no escapes and no character below the closing quote. */
const sortsSameWhenEncoded = (item: UnboxedValue): item is string =>
  typeof item === "string" && /^[#-[\]-~]*$/.test(item);

/** Sorts and deduplicates `choices` in the order of a set of one-element tuples. */
function sortInTupleOrder(element: Type, choices: UnboxedValue[], isSet: boolean): UnboxedValue[] {
  if (choices.every(sortsSameWhenEncoded)) return isSet ? choices : sortStrings([...createSet(choices)]);
  const singles = choices.map((choice) => [choice]);
  return createSetElements(tupleOf([element]), singles).map((single) => (single as UnboxedValue[])[0]);
}

function createKnownProduct({ kind, element }: CollectionType, operands: Value[]): Value | EvaluationFailure {
  const elements: Type[] = [];
  const factors: UnboxedValue[][] = [];
  for (let index = 0; index < operands.length; index++) {
    const converted = convertFactor(operands[index], (element as TupleType).elements[index]);
    if (!converted)
      return createCallFailure(`the elements of argument ${index + 1} must be convertible to a common type`);
    elements.push(converted.element);
    factors.push(converted.choices);
  }
  const type = { kind, element: tupleOf(elements) };
  if (kind === "list") return new BoxedValue(type, createCombinations(factors));
  if (factors.every((choices) => choices.every(hasUniqueSortKey))) {
    const ordered = factors.map((choices, offset) =>
      sortInTupleOrder(elements[offset], choices, getKind(operands[offset]) === "set"),
    );
    return new BoxedValue(type, createCombinations(ordered));
  }
  const rows = createCombinations(factors).map((row) => box(type.element, row));
  return createCollection(kind, type.element, rows);
}

/** Returns the Cartesian product of lists or sets: every combination of one element from each. */
export const setproduct = /* @__PURE__ */ defineFunction(
  {
    name: "setproduct",
    parameters: [],
    rest: { name: "sets", type: anyType, unknown: "typed", marks: "outer" },
    returns: (args) => (args.some(hasUnresolvedType) ? anyType : getProductType(args)),
    inferable: true,
  },
  (args) => {
    const factors = args.map(convertUniformTupleToList);
    const fastPath = factors.length === 2 && tryMultiplyLists(factors[0], factors[1]);
    if (fastPath) return fastPath;
    const untyped = factors.find(isUntypedUnknown);
    if (untyped) return createUntypedResult(untyped as Unknown);
    const type = getProductType(factors);
    if (type instanceof EvaluationFailure) return type;
    if (factors.some(isSizeUnknown)) {
      return createUnknownProduct(type, factors);
    }
    const sizes = factors.map((factor) => getSequenceElements(factor)!.length);
    if (sizes.includes(0)) return new BoxedValue(type, []);
    consumeBudget(sizes.reduce((total, size) => total * size, factors.length + 1));
    return createKnownProduct(type, factors);
  },
);
