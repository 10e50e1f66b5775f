// The operations on an argument of a resource with no schema whose result depends on the argument's type. A provider
// may convert between strings, numbers and bools, and may store a sequence as a set. No source can name these functions.
import { defineFunction } from "../functions/core/define.js";
import { ConversionFailure, convert } from "../values/convert.js";
import { areEqual, evaluateEquals } from "../values/equality.js";
import { Unknown, type Value } from "../values/model.js";
import {
  anyType,
  boolType,
  isPrimitiveType,
  isSequenceKind,
  numberType,
  schemaAttributeType,
  setOf,
  stringType,
} from "../values/types.js";
import { getElements, getKind, getType, isNull, NOT_NULL } from "../values/values.js";
import { isWhollyKnown, unmarkDeep } from "../values/walk.js";

const ANY_VALUE = { name: "value", type: anyType, nullable: true, unknown: "all" } as const;

/** Returns the values that a primitive can have after conversion to each primitive type. */
function listConversions(value: Value): Value[] {
  const results = [stringType, numberType, boolType].map((type) => convert(value, type));
  return results.filter((result): result is Value => !(result instanceof ConversionFailure));
}

/** `==`, which is unknown if converting `argument` could change it. */
export const compareArgument = /* @__PURE__ */ defineFunction(
  { name: "schemaless ==", parameters: [ANY_VALUE, ANY_VALUE], returns: boolType, infallible: true },
  (argument, other) => {
    if (isNull(argument) || isNull(other) || argument instanceof Unknown) return evaluateEquals(argument, other);
    const results = new Set(
      isPrimitiveType(getType(argument))
        ? listConversions(argument).map((converted) => evaluateEquals(converted, other))
        : [!isPrimitiveType(getType(other)) && new Unknown(boolType, NOT_NULL)],
    );
    return results.size === 1 ? [...results][0] : new Unknown(boolType, NOT_NULL);
  },
);

/** Returns `argument`, or an unknown value if it would have other elements or another order as a set. */
export const requireStableOrder = /* @__PURE__ */ defineFunction(
  {
    name: "schemaless order",
    parameters: [{ ...ANY_VALUE, marks: "outer" }],
    returns: anyType,
    nullable: true,
    infallible: true,
  },
  (argument) => {
    if (argument instanceof Unknown || isNull(argument) || !isSequenceKind(getKind(argument))) return argument;
    const elements = getElements(unmarkDeep(argument));
    if (elements.length < 2) return argument;
    const set = isWhollyKnown(elements) ? convert(elements, setOf(anyType)) : null;
    const isStable =
      set !== null &&
      !(set instanceof ConversionFailure) &&
      getKind(elements[0]) !== "object" &&
      areEqual(getElements(set), elements);
    return isStable ? argument : new Unknown(schemaAttributeType, NOT_NULL);
  },
);
