import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { ConversionFailure, convert, createCollection, dependsOnSchema, getSharedType } from "../../values/convert.js";
import {
  BoxedValue,
  Unknown,
  type CollectionType,
  type Type,
  type UnboxedValue,
  type Value,
} from "../../values/model.js";
import { anyType, hasAny, isSameType, tupleOf } from "../../values/types.js";
import { unifyTypes } from "../../values/unify.js";
import { getElements, getKind, getType } from "../../values/values.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import { describeExpectedType, getIndexedElements, hasUnresolvedType } from "../core/operands.js";

/** The maximum number of arrays to spread into `Array.prototype.concat`. More could overflow the stack. */
const MAX_SPREAD_COUNT = 1000;

function concatArrays(arrays: UnboxedValue[][]): UnboxedValue[] {
  let total = arrays.length;
  for (const array of arrays) total += array.length;
  consumeBudget(total);
  if (arrays.length === 2) return arrays[0].concat(arrays[1]);
  if (arrays.length <= MAX_SPREAD_COUNT) return ([] as UnboxedValue[]).concat(...arrays);
  const result: UnboxedValue[] = [];
  for (const array of arrays) for (const item of array) result.push(item);
  return result;
}

/** The result is a list only if all arguments are lists whose types unify. */
function getCommonListType(args: Value[]): CollectionType | undefined {
  if (!args.every((arg) => getKind(arg) === "list")) return undefined;
  return unifyTypes(args.map((arg) => getType(arg))) as CollectionType | undefined;
}

function concatWithConversion(lists: Value[], type: CollectionType): Value | EvaluationFailure {
  const arrays: Value[][] = [];
  for (const list of lists) {
    const converted = convert(list, type);
    if (converted instanceof ConversionFailure) return createArgumentFailure(arrays.length, converted.reason);
    arrays.push(getElements(converted));
  }
  const items = concatArrays(arrays);
  const element = hasAny(type) && items.length > 0 ? getSharedType(items) : type.element;
  return element
    ? createCollection("list", element, items)
    : createCallFailure("the elements of the lists must be convertible to a common type");
}

export const createConcatArgumentFailure = (value: Value, index: number): EvaluationFailure =>
  createArgumentFailure(index, describeExpectedType("a list or tuple", value));

/** Concatenates lists and tuples into a tuple. */
export function concatIntoTuple(sequences: Value[]): Value | EvaluationFailure {
  const arrays: Value[][] = [];
  for (const sequence of sequences) {
    if (!getIndexedElements(sequence)) return createConcatArgumentFailure(sequences[arrays.length], arrays.length);
    arrays.push(getElements(sequence));
  }
  return concatArrays(arrays);
}

function getConcatType(args: Value[]): Type | EvaluationFailure {
  // Terraform validates the arguments only up to the first one of unknown length.
  const stopIndex = args.findIndex((arg) => getKind(arg) !== "tuple" && !getIndexedElements(arg));
  if (stopIndex >= 0 && !["list", "any"].includes(getKind(args[stopIndex])))
    return createConcatArgumentFailure(args[stopIndex], stopIndex);
  const commonType = args.some((arg) => dependsOnSchema(getType(arg))) ? undefined : getCommonListType(args);
  if (commonType) return commonType;
  if (args.some((arg) => getKind(arg) !== "tuple" && hasUnresolvedType(arg))) return anyType;
  const elements: Type[] = [];
  for (const [index, arg] of args.entries()) {
    const type = getType(arg);
    if (type.kind === "tuple") for (const element of type.elements) elements.push(element);
    else if (type.kind !== "list") return createConcatArgumentFailure(args[index], index);
    else if (arg instanceof Unknown) return anyType;
    else getIndexedElements(arg)!.forEach(() => elements.push(type.element));
  }
  return tupleOf(elements);
}

/** Concatenates lists or tuples. */
export const concat = /* @__PURE__ */ defineFunction(
  {
    name: "concat",
    parameters: [],
    rest: { name: "sequences", type: anyType, unknown: "nested", marks: "outer" },
    returns: getConcatType,
    inferable: true,
  },
  (sequences) => {
    if (sequences.length === 0) return createCallFailure("expected at least 1 argument; received 0");
    const [first] = sequences;
    if (first instanceof BoxedValue && first.type.kind === "list") {
      if (sequences.every((list) => list instanceof BoxedValue && isSameType(list.type, first.type))) {
        return new BoxedValue(
          first.type,
          concatArrays(sequences.map((list) => (list as BoxedValue).contents as UnboxedValue[])),
        );
      }
      const commonType = getCommonListType(sequences);
      if (commonType) return concatWithConversion(sequences, commonType);
    }
    return concatIntoTuple(sequences);
  },
);
