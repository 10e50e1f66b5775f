import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { ConversionFailure, convert, hasUnknownSize } from "../../values/convert.js";
import { BoxedValue, Unknown, type Type, type Value } from "../../values/model.js";
import { anyType, isPrimitiveType } from "../../values/types.js";
import { unifyTypes } from "../../values/unify.js";
import { box, getElementType, getKind, getType, isNull } from "../../values/values.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import {
  createNonNullUnknown,
  createUntypedResult,
  describeExpectedType,
  getCommonType,
  getIndexedElements,
  getSequenceElements,
  hasUnresolvedType,
  isOpenBlock,
} from "../core/operands.js";

const getUnifiedType = (values: Value[]): Type | undefined => unifyTypes(values.map((value) => getType(value)));

/**
 * Fast path for primitives of one type, and nulls. Returns the first non-empty value, null if there is none, or
 * `undefined` if the fast path does not apply.
 */
function coalescePrimitives(values: Value[]): Value | undefined {
  let first: Value = null;
  let sharedKind: Type["kind"] | undefined;
  for (const value of values) {
    if (value === null) continue;
    const kind = getKind(value);
    if (kind !== (sharedKind ??= kind)) return undefined;
    if (typeof value !== "object") first ??= value === "" ? null : value;
    else if (!(value instanceof BoxedValue && isPrimitiveType(value.type))) return undefined;
  }
  return first;
}

export const createAllEmptyFailure = (): EvaluationFailure =>
  createCallFailure("every argument is null or an empty string");

function coalesceWithConversion(values: Value[]): Value | EvaluationFailure {
  const type = getUnifiedType(values);
  if (!type) return createCallFailure("the arguments must be convertible to a common type");
  for (const value of values) {
    if (isOpenBlock(value)) return value;
    const converted = convert(value, type);
    if (converted instanceof Unknown) return createNonNullUnknown(type === anyType ? type : converted.type);
    if (converted instanceof ConversionFailure || isNull(converted)) continue;
    if (converted !== "" || type.kind !== "string") return converted;
  }
  return null;
}

/** Returns the first argument that is neither null nor an empty string, converted to the arguments' unified type. */
export const coalesce = /* @__PURE__ */ defineFunction(
  {
    name: "coalesce",
    parameters: [],
    rest: { name: "values", type: anyType, nullable: true, unknown: "all" },
    returns: (args) => (args.some(hasUnresolvedType) ? anyType : (getUnifiedType(args) ?? anyType)),
    inferable: true,
  },
  (values) => {
    consumeBudget(values.length >> 3);
    const first = coalescePrimitives(values);
    return (first === undefined ? coalesceWithConversion(values) : first) ?? createAllEmptyFailure();
  },
);

/** Returns the first non-empty list. */
export const coalescelist = /* @__PURE__ */ defineFunction(
  {
    name: "coalescelist",
    parameters: [],
    rest: { name: "values", type: anyType, nullable: true, unknown: "all" },
    returns: (args) => getCommonType(args),
    inferable: true,
  },
  (lists) => {
    consumeBudget(lists.length >> 3);
    let first: Value | undefined;
    for (const list of lists) {
      if (list instanceof Unknown) return first ?? createUntypedResult(list);
      const kind = getKind(list);
      if (kind !== "list" && kind !== "tuple")
        return createCallFailure(describeExpectedType("a list or tuple", list, "each argument"));
      if (getIndexedElements(list)?.length) first ??= list;
    }
    return first ?? createCallFailure("every argument is null or empty");
  },
);

const createNotSequenceFailure = (list: Value): EvaluationFailure =>
  createArgumentFailure(0, describeExpectedType("a list, set or tuple", list));
const createTooManyElementsFailure = (count: number): EvaluationFailure =>
  createArgumentFailure(0, `the argument must have at most one element; received ${count}`);

/** Returns the only element of a list or set, or null if it is empty. */
export const one = /* @__PURE__ */ defineFunction(
  {
    name: "one",
    parameters: [{ name: "list", type: anyType, unknown: "nested" }],
    returns: ([list]) => {
      const type = getType(list);
      if (type.kind === "list" || type.kind === "set") return type.element;
      if (type.kind !== "tuple") return type.kind === "any" ? type : createNotSequenceFailure(list);
      return type.elements.length > 1
        ? createTooManyElementsFailure(type.elements.length)
        : (type.elements[0] ?? anyType);
    },
    inferable: true,
    nullable: true,
  },
  (list) => {
    const items = getSequenceElements(list);
    if (!items) return createNotSequenceFailure(list);
    const type = list instanceof BoxedValue ? getElementType(list) : anyType;
    if (items.length <= 1) return box(type, items[0] ?? null);
    return getKind(list) === "set" && hasUnknownSize(list as BoxedValue)
      ? new Unknown(type)
      : createTooManyElementsFailure(items.length);
  },
);
