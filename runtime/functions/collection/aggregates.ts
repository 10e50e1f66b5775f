import { EvaluationFailure } from "../../errors/failure.js";
import { isNumber, sumNumbers, trySumInput, type HclNumber } from "../../numbers/index.js";
import { consumeBudget } from "../../support/budget.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { countGraphemes } from "../../support/graphemes.js";
import { memoizeForCall } from "../../support/memoize.js";
import { isRecord } from "../../support/records.js";
import { ConversionFailure, convert, hasUnknownSize } from "../../values/convert.js";
import { BoxedValue, Unknown, type Value } from "../../values/model.js";
import { anyType, boolType, getNestedTypes, listOf, numberType } from "../../values/types.js";
import { getContents, getElements, isNull } from "../../values/values.js";
import { isWhollyKnown } from "../../values/walk.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import {
  createNonNullUnknown,
  createParameterTypeFailure,
  describeExpectedType,
  getSequenceElements,
} from "../core/operands.js";

function createBoundedCount(lowerBound: number, upperBound: number | undefined): Value {
  return lowerBound === upperBound ? lowerBound : new Unknown(numberType, { notNull: true, lowerBound, upperBound });
}

function getUnknownLength({ type, refinement }: Unknown): Value | undefined {
  if (type.kind === "any") return createNonNullUnknown(numberType);
  if (type.kind === "tuple" || type.kind === "object") return getNestedTypes(type).length;
  if (type.kind === "string") return createBoundedCount(countGraphemes(refinement.prefix ?? ""), undefined);
  return "element" in type ? createBoundedCount(refinement.minLength ?? 0, refinement.maxLength) : undefined;
}

/** Counting keys takes linear time, so a larger count is cached for the rest of the evaluation. */
const MAX_UNCACHED_KEY_COUNT = 64;

const createKeyCountCache = (): WeakMap<object, number> => new WeakMap();

function countKeys(record: object): number {
  const cachedCount = evaluationState.memo && memoizeForCall(createKeyCountCache, createKeyCountCache).get(record);
  if (cachedCount) return cachedCount;
  const count = Object.keys(record).length;
  consumeBudget(count);
  if (count > MAX_UNCACHED_KEY_COUNT) memoizeForCall(createKeyCountCache, createKeyCountCache).set(record, count);
  return count;
}

function getLength(value: Value): Value | undefined {
  if (typeof value === "string") return countGraphemes(value);
  const contents = getContents(value);
  if (Array.isArray(contents)) {
    const isSizeUnknown = value instanceof BoxedValue && value.type.kind === "set" && hasUnknownSize(value);
    return isSizeUnknown ? createBoundedCount(1, contents.length) : contents.length;
  }
  if (!isRecord(contents)) return value instanceof Unknown ? getUnknownLength(value) : undefined;
  return countKeys(contents);
}

/** Returns the number of elements in a collection, or of grapheme clusters in a string. */
export const length = /* @__PURE__ */ defineFunction(
  {
    name: "length",
    parameters: [{ name: "value", type: anyType, unknown: "all", marks: "outer" }],
    returns: numberType,
    returnsCount: true,
  },
  (value) => getLength(value) ?? createParameterTypeFailure("value", "a string or a collection", value),
);

/** Returns whether every element of a list is true. Returns true for an empty list. */
export const alltrue = /* @__PURE__ */ defineFunction(
  {
    name: "alltrue",
    parameters: [{ name: "list", type: /* @__PURE__ */ listOf(boolType), unknown: "nested" }],
    returns: boolType,
    infallible: true,
  },
  (list: Value[]) => {
    consumeBudget(list.length >> 4);
    for (const item of list) if (item !== true) return item instanceof Unknown ? createNonNullUnknown(boolType) : false;
    return true;
  },
);

/** Returns whether any element of a list is true. */
export const anytrue = /* @__PURE__ */ defineFunction(
  {
    name: "anytrue",
    parameters: [{ name: "list", type: /* @__PURE__ */ listOf(boolType), unknown: "nested" }],
    returns: boolType,
    infallible: true,
  },
  (list: Value[]) => {
    consumeBudget(list.length >> 4);
    let hasUnknown = false;
    for (const item of list) {
      if (item === true) return true;
      hasUnknown ||= item !== false && item !== null;
    }
    return hasUnknown ? createNonNullUnknown(boolType) : false;
  },
);

function convertToAddends(sequence: Value): HclNumber[] | EvaluationFailure {
  const numbers: HclNumber[] = [];
  for (const item of getElements(sequence)) {
    const number = convert(item, numberType);
    if (number instanceof ConversionFailure)
      return createArgumentFailure(0, number.prependPathStep(numbers.length).reason);
    if (isNull(number)) return createArgumentFailure(0, `element ${numbers.length} must be a number; received null`);
    numbers.push(number as HclNumber);
  }
  return numbers;
}

/** Returns the sum of the numbers in a list or set. */
export const sum = /* @__PURE__ */ defineFunction(
  {
    name: "sum",
    parameters: [{ name: "list", type: anyType, unknown: "nested" }],
    returns: numberType,
  },
  (list) => {
    const items = getSequenceElements(list);
    if (!items) return createArgumentFailure(0, describeExpectedType("a list, set or tuple", list));
    if (items.length === 0)
      return createArgumentFailure(0, "the argument must have at least one element; received none");
    const fastSum = trySumInput(items, false);
    if (fastSum !== undefined) return fastSum;
    const areNumbers = items.every(isNumber);
    if (!areNumbers && !isWhollyKnown(list)) return createNonNullUnknown(numberType);
    const numbers = areNumbers ? items : convertToAddends(list);
    if (numbers instanceof EvaluationFailure) return numbers;
    const total = sumNumbers(numbers);
    return total instanceof EvaluationFailure
      ? createCallFailure('the "list" argument contains both +Inf and -Inf, whose sum is undefined')
      : total;
  },
);
