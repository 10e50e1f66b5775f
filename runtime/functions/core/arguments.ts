// Argument conversion for the most common parameter types, when the argument is wholly known and unmarked. It is faster
// than the generic `convert`, and adds much less code to a bundle.
import { INVALID_FUNCTION_ARGUMENT } from "../../errors/catalogue.js";
import { EvaluationFailure } from "../../errors/failure.js";
import { convertPrimitiveArgument, createNullArgumentFailure, type Conversion } from "../../operations/coerce.js";
import { consumeBudget } from "../../support/budget.js";
import { BoxedValue, type PrimitiveType, type Value } from "../../values/model.js";
import { convertsToPrimitive } from "../../values/types.js";
import { getElements, getElementType, getType, isNull } from "../../values/values.js";
import { createArgumentFailure } from "./define.js";
import { createNotExpandableFailure, describeExpectedType, getSequenceElements } from "./operands.js";

/** Converts the argument at `index` to an unboxed `list(type)`. Copies the array only if an element changes. */
export function convertListArgument(
  convert: Conversion,
  type: PrimitiveType,
  index: number,
  value: Value,
): Value | EvaluationFailure {
  const items = getSequenceElements(value);
  if (!items || (value instanceof BoxedValue && !convertsToPrimitive(getElementType(value), type))) {
    return isNull(value)
      ? createNullArgumentFailure(index)
      : createArgumentFailure(index, describeExpectedType(`a list of ${type.kind}`, value));
  }
  consumeBudget(items.length >> 3);
  let result = items;
  for (let offset = 0; offset < items.length; offset++) {
    const item = items[offset];
    const converted = convertListElement(convert, type, index, item, offset);
    if (converted === item) continue;
    if (converted instanceof EvaluationFailure) return converted;
    if (result === items) {
      consumeBudget(items.length);
      result = items.slice();
    }
    result[offset] = converted;
  }
  return result;
}

/** Expands `value...`, the argument at `index`, for a rest parameter of type `any`. */
export function expandValues(nullable: boolean, index: number, value: Value): Value[] | EvaluationFailure {
  const unboxed = getSequenceElements(value);
  if (!unboxed) return createNotExpandableFailure(value, index);
  consumeBudget(unboxed.length);
  const items = getElements(value);
  const firstNull = nullable ? -1 : items.findIndex(isNull);
  return firstNull < 0 ? items : createNullArgumentFailure(index + firstNull);
}

/** Expands `value...`, the argument at `index`, for a non-nullable rest parameter of the primitive `kind`. */
export function expandPrimitives(
  convert: Conversion,
  index: number,
  value: Value,
  kind: PrimitiveType["kind"],
): Value[] | EvaluationFailure {
  const items = getSequenceElements(value);
  if (!items) return createNotExpandableFailure(value, index);
  consumeBudget(items.length >> 3);
  const expectsNumbers = kind === "number";
  let result = items;
  for (let offset = 0; offset < items.length; offset++) {
    // For `max(list...)`, the inline test is ten times as fast as the indirect call.
    if (expectsNumbers && typeof items[offset] === "number") continue;
    if (convert(items[offset], INVALID_FUNCTION_ARGUMENT) === items[offset]) continue;
    const converted = convertPrimitiveArgument(convert, index + offset, items[offset]);
    if (converted instanceof EvaluationFailure) return converted;
    if (result === items) {
      consumeBudget(items.length);
      result = items.slice();
    }
    result[offset] = converted;
  }
  return result;
}

/** Converts `item`, the element at `offset` of the list argument at `index`, to `type`. It may be null. */
export function convertListElement(
  convert: Conversion,
  type: PrimitiveType,
  index: number,
  item: Value,
  offset: number,
): Value | EvaluationFailure {
  const converted = item === null ? item : convert(item, INVALID_FUNCTION_ARGUMENT);
  if (converted === item || !(converted instanceof EvaluationFailure)) return converted;
  return isNull(item) && convertsToPrimitive(getType(item), type)
    ? null
    : createArgumentFailure(index, describeExpectedType(`a ${type.kind}`, item, `element ${offset}`));
}
