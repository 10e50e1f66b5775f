import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { ConversionFailure, convertToUnifiedType } from "../../values/convert.js";
import { describeValue } from "../../values/describe.js";
import { BoxedValue, type UnboxedValue } from "../../values/model.js";
import { anyType, boolType, listOf, numberType } from "../../values/types.js";
import { unifyTypes } from "../../values/unify.js";
import { getElements, getType } from "../../values/values.js";
import { isWhollyKnown } from "../../values/walk.js";
import { createCallFailure, defineFunction } from "../core/define.js";
import {
  createNonNullUnknown,
  createParameterTypeFailure,
  getIndexedElements,
  getSequenceElements,
} from "../core/operands.js";
import { findValueIndex, NOT_FOUND, UNKNOWN_INDEX } from "./find-index.js";

/** Returns whether a list or set contains a value. */
export const contains = /* @__PURE__ */ defineFunction(
  {
    name: "contains",
    parameters: [
      { name: "list", type: anyType, unknown: "nested" },
      { name: "value", type: anyType, unknown: "nested" },
    ],
    returns: boolType,
  },
  (list, value) => {
    if (!getSequenceElements(list)) return createParameterTypeFailure("list", "a list, set or tuple", list);
    const matchIndex = findValueIndex(list, value, false);
    return matchIndex === UNKNOWN_INDEX ? createNonNullUnknown(boolType) : matchIndex !== NOT_FOUND;
  },
);

/** Returns the index of the first element of a list that equals a value. */
export const index = /* @__PURE__ */ defineFunction(
  {
    name: "index",
    parameters: [
      { name: "list", type: anyType, unknown: "nested" },
      { name: "value", type: anyType, unknown: "nested" },
    ],
    returns: numberType,
    returnsCount: true,
  },
  (list, value) => {
    if (!getIndexedElements(list)) return createParameterTypeFailure("list", "a list or tuple", list);
    const matchIndex = findValueIndex(list, value, true);
    if (matchIndex === NOT_FOUND)
      return createCallFailure(
        () => `the "list" argument does not contain the "value" argument; received ${describeValue(value)}`,
      );
    return matchIndex === UNKNOWN_INDEX ? createNonNullUnknown(numberType) : matchIndex;
  },
);

const createKeyTypeFailure = (): EvaluationFailure =>
  createCallFailure('"keys" and "searchset" must be convertible to a common type');

/** Returns the values whose key, the element of `keys` at the same index, is in `searchset`. */
export const matchkeys = /* @__PURE__ */ defineFunction(
  {
    name: "matchkeys",
    parameters: [
      { name: "values", type: /* @__PURE__ */ listOf(anyType), unknown: "nested" },
      { name: "keys", type: /* @__PURE__ */ listOf(anyType), unknown: "nested" },
      { name: "searchset", type: /* @__PURE__ */ listOf(anyType), unknown: "nested" },
    ],
    returns: ([values, keys, searchset]) =>
      unifyTypes([getType(keys), getType(searchset)]) ? getType(values) : createKeyTypeFailure(),
    inferable: true,
  },
  (values, keys, searchset) => {
    const unified = convertToUnifiedType([keys, searchset]);
    if (unified instanceof ConversionFailure) return createKeyTypeFailure();
    const items = values.contents as UnboxedValue[];
    const keyElements = getElements(unified.values[0]);
    if (items.length !== keyElements.length)
      return createCallFailure(
        `"values" and "keys" must have the same length; received ${items.length} and ${keyElements.length}`,
      );
    if (getIndexedElements(searchset)!.length === 0) return new BoxedValue(values.type, []);
    if (!isWhollyKnown(values) || !isWhollyKnown(keys)) return createNonNullUnknown(values.type);
    consumeBudget(items.length);
    const matches: UnboxedValue[] = [];
    for (let offset = 0; offset < keyElements.length; offset++) {
      const matchIndex = findValueIndex(unified.values[1], keyElements[offset], true);
      // Terraform returns an empty list here, not an unknown one.
      if (matchIndex === UNKNOWN_INDEX) return new BoxedValue(values.type, []);
      if (matchIndex !== NOT_FOUND) matches.push(items[offset]);
    }
    return new BoxedValue(values.type, matches);
  },
);
